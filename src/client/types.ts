import type { Agent } from "../base/agent.js";
import type { HeaderFields } from "../base/headers.js";
import type { CrawlerProfile } from "../crawlers/types.js";
import type { Decision } from "../decide.js";
import type { AddressResolver } from "../http/resolver.js";
import type { Fetch, ProxyOption, Route, Validators } from "../http/types.js";
import type { RobotsTxt } from "../robots/robots-txt.js";
import type { Rule } from "../robots/syntax/groups.js";
import type { Mode } from "../robots/syntax/modes.js";
import type { Reason } from "../robots/types.js";
import type { SitemapEntry, WalkSitemapOptions } from "../sitemap/types.js";
import type { Store } from "../store/store.js";
import type { Purpose, Usage } from "../usage/statements.js";
import type { Answer, PageFacts } from "./admission.js";
import type { FetchAllInput, FetchAllOptions, FetchAllResult } from "./batch/types.js";

/** A `Headers` object, a record, or name and value pairs. */
export type RequestHeaders = Iterable<readonly string[]> | Readonly<Record<string, string>>;

/** What `createSigner` of `robots-policy/sign` returns fits. */
export interface RequestSigner {
  /** The headers to add to this request. */
  sign(request: { readonly method: string; readonly url: string }): Promise<Record<string, string>>;
}

export interface ClientSettings {
  /** Whose rules to obey. */
  agent?: Agent | undefined;
  /** The User-Agent header to send. @default the first name of `agent` */
  userAgent?: string | undefined;
  /** Behave as this crawler does, in its pace too. Other options override it. */
  profile?: CrawlerProfile | undefined;
  /** @default that of the profile, or "rfc9309" */
  mode?: Mode | undefined;
  /** What the content is collected for. A URL whose site refuses that use is `disallowed`. */
  purpose?: Purpose | undefined;
  /** Sent with every request, to every site. */
  headers?: RequestHeaders | undefined;
  /** Signs every request. */
  sign?: RequestSigner | undefined;
  /** @default those of the environment, if NODE_USE_ENV_PROXY or --use-env-proxy is on */
  proxy?: ProxyOption | undefined;
  /** The least pause between requests to one host. @default 1000 */
  minDelayMs?: number | undefined;
  /** Requests in flight to one host. @default 2 */
  maxConnections?: number | undefined;
  /** For a robots.txt with its redirects, and for each page with its HTML. Other bodies get more while they move. @default 30000 */
  timeoutMs?: number | undefined;
  /** A longer wait for a turn gives `retry-later` instead. @default 60000 */
  maxWaitMs?: number | undefined;
  /** How much of a robots.txt is read, after decompression. @default 2097152, or 512000 in `google` mode */
  maxBytes?: number | undefined;
  /** Permit loopback, private and link-local addresses: everywhere, or for these hosts. @default false */
  allowPrivate?: boolean | readonly string[] | undefined;
  /** @default createMemoryStore() */
  store?: Store | undefined;
  fetch?: Fetch | undefined;
  resolver?: AddressResolver | undefined;
  /** The clock, in milliseconds. @default Date.now */
  now?: (() => number) | undefined;
  /** Resolves after `ms` on that clock, or as soon as the signal is aborted. */
  sleep?: ((ms: number, signal?: AbortSignal) => Promise<void>) | undefined;
}

/** One of `agent`, `profile` and `userAgent` must say who is crawling. */
export type ClientOptions = ClientSettings &
  ({ agent: Agent } | { profile: CrawlerProfile | undefined } | { userAgent: string });

export interface CallOptions {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** For this call's requests, in place of the client's. */
  proxy?: ProxyOption | undefined;
}

export interface TurnOptions extends CallOptions {
  /** For this call, in place of the client's. */
  maxWaitMs?: number | undefined;
}

export interface FetchOptions extends TurnOptions {
  /** From an earlier result for this URL. */
  validators?: Validators | undefined;
  headers?: RequestHeaders | undefined;
}

export type CheckReason =
  | Reason
  | "no-robots-txt"
  | "robots-txt-forbidden"
  | "usage-refused"
  | "needs-allowPrivate"
  | "unreachable"
  | "store-unavailable"
  | "wait-too-long";

export interface Grounds<Code> {
  readonly reason: Code;
  readonly rule?: Rule;
  /** The cause in words, when no robots.txt rule or status is behind the answer. */
  readonly message?: string;
}

/** Both times are in milliseconds since 1970. */
export interface Retry {
  /** When to ask again. */
  readonly retryAt: number;
  /** If the site is failing: when it first did, with no success since. A queue can give up by this. */
  readonly failingSince?: number;
}

export interface NoRetry {
  readonly retryAt?: undefined;
  readonly failingSince?: undefined;
}

export type CheckResult = Grounds<CheckReason> & {
  /** What the site says about AI use before the page is fetched. */
  readonly usage: Usage;
} & (
    | ({ readonly verdict: "allowed" | "disallowed" } & NoRetry)
    | ({ readonly verdict: "retry-later" } & Retry)
  );

/** A response of `fetch`, of `node:http`, got or undici, or of Playwright. Status 0 stands for a failed request. */
export type AnyResponse =
  | Answer
  | { readonly statusCode?: number | undefined; readonly headers: HeaderFields }
  | { status(): number; headers(): HeaderFields };

export interface OwnRequest {
  /** For the signature. @default "GET" */
  method?: string | undefined;
  /** In place of the client's. */
  proxy?: ProxyOption | undefined;
}

/** How the client would send a request itself. */
export interface RequestOptions extends Route {
  /** The User-Agent, the `headers` option and a fresh signature. Names are in lower case. */
  readonly headers: Record<string, string>;
}

export type Permit = CheckResult & {
  /** Gives the turn back. Does nothing if none was given, or on a second call. Rejects only for what is no response. */
  release(response?: AnyResponse | null): Promise<void>;
  /**
   * What your own stack needs to send the request. Call it just before sending: if another request has gone to the
   * host since the turn began, it waits out the pause. Rejects unless the verdict is `allowed` and the address public.
   */
  requestOptions(request?: OwnRequest): Promise<RequestOptions>;
  /** Joins what the response says with what the site's files do. Throws `disallowed` if that refuses the client's `purpose`. */
  decide(page: PageFacts): Decision;
  [Symbol.asyncDispose](): Promise<void>;
};

export type FetchReason =
  CheckReason | `status-${number}` | "timeout" | "network-error" | "redirect-loop" | "opaque-redirect";

export interface Fetched extends NoRetry {
  readonly outcome: "fetched";
  readonly response: Response;
  readonly decision: Decision;
  /** What to pass when `url` is fetched again. */
  readonly validators: Validators;
}

export interface NotFetched<Outcome> {
  readonly outcome: Outcome;
  /** Whenever the page answered, unless it refused the client's `purpose`. */
  readonly response?: Response | undefined;
  readonly decision?: undefined;
  readonly validators?: undefined;
}

/** Testing `outcome` narrows the rest. `url` is the last address reached. */
export type FetchResult = Grounds<FetchReason> & { readonly url: string } & (
    | Fetched
    | (NotFetched<"retry-later"> & Retry)
    | (NotFetched<"not-modified" | "gone" | "disallowed" | "failed"> & NoRetry)
  );

/** One request for a robots.txt. `url` is the address that was asked for. */
export type RobotsDownload = { readonly url: string } & (
  | {
      readonly outcome: "answered";
      /** 2xx or 4xx. Too many redirects count as 404. */
      readonly status: number;
      /** Decompressed, and empty after a 4xx. More than `maxBytes` means that reading stopped there. */
      readonly bytes: Uint8Array;
    }
  | { readonly outcome: "unreachable" | "failed"; readonly status?: number; readonly message: string }
);

export interface RobotsClient {
  /** The names whose rules it obeys, most specific first. */
  readonly agent: readonly string[];
  readonly userAgent: string;
  readonly purpose: Purpose | undefined;
  /** What the site's files say about a URL. Does not wait for a turn. */
  check(url: string | URL, options?: CallOptions): Promise<CheckResult>;
  /** That site's file: empty if it has none, `undefined` if it cannot be had now. */
  robots(url: string | URL, options?: CallOptions): Promise<RobotsTxt | undefined>;
  /** Requests that site's robots.txt now, past the cache, and gives what came back. */
  downloadRobots(url: string | URL, options?: CallOptions): Promise<RobotsDownload>;
  /** Checks, and waits for a turn, for a request that you send yourself. */
  acquire(url: string | URL, options?: TurnOptions): Promise<Permit>;
  /** Checks, waits for a turn and fetches, at each redirect anew. */
  fetch(url: string | URL, options?: FetchOptions): Promise<FetchResult>;
  /** Fetches many URLs, each host at its own pace, and gives one result for each as it finishes. */
  fetchAll<Input extends FetchAllInput>(
    urls: Iterable<Input> | AsyncIterable<Input>,
    options?: FetchAllOptions,
  ): AsyncIterableIterator<FetchAllResult<Input>>;
  /** The allowed pages in a site's sitemaps, or in one sitemap and its children, each once. */
  sitemap(url: string | URL, options?: WalkSitemapOptions): AsyncIterableIterator<SitemapEntry>;
  /**
   * A `fetch` that checks and paces each request and each redirect. It rejects with a `RobotsPolicyError` whose code
   * is `disallowed` or `retry-later`.
   */
  wrapFetch<Type extends (input: never, init: never) => Promise<unknown>>(fetch: Type): Type;
}
