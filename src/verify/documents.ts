import { requireCallable } from "../base/options.js";
import { readText } from "../base/text.js";
import { withDeadline } from "../net/abort.js";
import { describeError } from "../net/cause.js";
import { type Fetch, freshnessMs, readPast, runtimeFetch, sendWithFetch } from "../net/reply.js";
import { retryAfterMs } from "../net/retry-after.js";
import { readCommonOptions } from "./common.js";
import type { DownloadOptions } from "./types.js";

/** Lists change daily, and a miss counts as a forgery only on a recent one. */
const MAX_FRESH_MS = 60 * 60 * 1000;
const MIN_FRESH_MS = 60_000;
const FIRST_RETRY_MS = 5000;
/** Web Bot Auth, appendix C.5. */
const MAX_RETRY_MS = 5 * 60 * 1000;

export interface DocumentKind<Value> {
  readonly maxBytes: number;
  readonly redirect: "manual" | "follow";
  /** Throws if the text is not such a document. */
  readonly parse: (text: string) => Value | Promise<Value>;
}

interface Document<Value> {
  /** From the last download that worked. */
  readonly value?: Value;
  readonly fetchedAt: number;
  /** Why the latest download failed, if it did. */
  readonly failure?: string;
  readonly failures: number;
  readonly nextTryAt: number;
}

/** Operators' published files. It is bounded because only addresses from the crawlers table are ever asked for. */
export class Documents<Value> {
  readonly #held = new Map<string, Document<Value>>();
  readonly #downloads = new Map<string, Promise<Document<Value>>>();
  readonly #kind: DocumentKind<Value>;
  readonly #fetch: Fetch;
  readonly #timeoutMs: number;
  readonly now: () => number;

  constructor(options: DownloadOptions, kind: DocumentKind<Value>) {
    requireCallable("fetch", options.fetch);
    const { now, timeoutMs } = readCommonOptions(options);
    this.now = now;
    this.#timeoutMs = timeoutMs;
    this.#kind = kind;
    this.#fetch = options.fetch ?? runtimeFetch;
  }

  /** The copy in hand, unless a download is due. With `eager`, one is due after a minute. */
  cached(url: string, eager = false): Document<Value> | undefined {
    const held = this.#held.get(url);
    const dueAt = held && eager && !held.failure ? held.fetchedAt + MIN_FRESH_MS : held?.nextTryAt;
    return (dueAt ?? Number.NEGATIVE_INFINITY) > this.now() ? held : undefined;
  }

  /** Concurrent callers share one request. Never rejects. */
  download(url: string): Promise<Document<Value>> {
    let download = this.#downloads.get(url);
    if (!download) {
      download = this.#request(url).then((document) => {
        this.#held.set(url, document);
        this.#downloads.delete(url);
        return document;
      });
      this.#downloads.set(url, download);
    }
    return download;
  }

  async #request(url: string): Promise<Document<Value>> {
    const { maxBytes, redirect, parse } = this.#kind;
    let askedWaitMs = 0;
    try {
      return await withDeadline(this.#timeoutMs, undefined, async (signal) => {
        const reply = await sendWithFetch(this.#fetch, url, { headers: new Headers(), signal, redirect });
        try {
          askedWaitMs = retryAfterMs(reply.headers.get("retry-after"), this.now()) ?? 0;
          if (reply.status !== 200) throw new Error(`status ${reply.status}`);
          const bytes = await readPast(reply, maxBytes);
          if (bytes.length > maxBytes) throw new Error(`larger than ${maxBytes} bytes`);
          const value = await parse(readText(bytes, maxBytes));
          const freshMs = Math.min(
            Math.max(freshnessMs(reply.headers) ?? MAX_FRESH_MS, MIN_FRESH_MS),
            MAX_FRESH_MS,
          );
          return { value, fetchedAt: this.now(), failures: 0, nextTryAt: this.now() + freshMs };
        } finally {
          reply.close();
        }
      });
    } catch (error) {
      // Web Bot Auth §6.10: a failed fetch evicts nothing.
      const { value, fetchedAt = 0, failures = 0 } = this.#held.get(url) ?? {};
      const waitMs = Math.min(Math.max(FIRST_RETRY_MS * 2 ** failures, askedWaitMs), MAX_RETRY_MS);
      const failure = `${url} could not be read: ${describeError(error)}`;
      return { value, fetchedAt, failure, failures: failures + 1, nextTryAt: this.now() + waitMs };
    }
  }
}
