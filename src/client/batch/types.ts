import type { FetchOptions, FetchResult } from "../types.js";

/** A URL, or anything that has one, such as a sitemap's entry. */
export type FetchAllInput = string | URL | { readonly url: string | URL };

export interface FetchAllOptions {
  /** Requests in flight to all hosts, with the results that you have not taken yet. @default 128 */
  concurrency?: number | undefined;
  /** How many URLs are taken from the source before their results are. @default 10000 */
  readAhead?: number | undefined;
  /** A URL that would still be waiting this long after it, or its host, began to fail is given up. @default 600000 */
  giveUpAfterMs?: number | undefined;
  headers?: FetchOptions["headers"];
  signal?: AbortSignal | undefined;
}

/** What `fetch` gives, and the item of the source that it is for. */
export type FetchAllResult<Input> = FetchResult & { readonly input: Input };
