import type { Agent } from "../base/agent.js";
import type { HeaderFields } from "../base/headers.js";
import type { CrawlerProfile } from "../crawlers/types.js";
import type { Decision } from "../decide.js";
import type { Fetch } from "../net/reply.js";
import type { AddressResolver } from "../net/resolver.js";
import type { RobotsTxt } from "../robots/robots-txt.js";
import type { Rule } from "../robots/syntax/groups.js";
import type { Mode } from "../robots/syntax/modes.js";
import type { Reason } from "../robots/types.js";
import type { Store } from "./store.js";

export interface ClientOptions {
  /** Whose rules to obey. Needed unless `profile` or `userAgent` is given. */
  agent?: Agent;
  /** The User-Agent header to send. @default the first name of `agent` */
  userAgent?: string;
  /** Behave as this crawler does. Other options override it. */
  profile?: CrawlerProfile;
  /** @default "rfc9309" */
  mode?: Mode;
  /** The least pause between requests to one host. @default 1000 */
  minDelayMs?: number;
  /** Requests in flight to one host. @default 2 */
  maxConnections?: number;
  /** For a robots.txt with its redirects, and for each page with its HTML. Other bodies get more while they move. @default 30000 */
  timeoutMs?: number;
  /** A longer wait for a turn gives `retry-later` instead. @default 60000 */
  maxWaitMs?: number;
  /** How much of a robots.txt is read, after decompression. @default 2097152, or 512000 in `google` mode */
  maxBytes?: number;
  /** Permit loopback, private and link-local addresses: everywhere, or for these hosts. @default false */
  allowPrivate?: boolean | readonly string[];
  /** @default createMemoryStore() */
  store?: Store;
  fetch?: Fetch;
  resolver?: AddressResolver;
  /** The clock, in milliseconds. @default Date.now */
  now?: () => number;
  /** Resolves after `ms` on that clock, or as soon as the signal is aborted. */
  sleep?: (ms: number, signal?: AbortSignal) => Promise<void>;
}

export interface CallOptions {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface TurnOptions extends CallOptions {
  /** For this call, in place of the client's. */
  maxWaitMs?: number;
}

export type CheckReason =
  | Reason
  | "no-robots-txt"
  | "robots-txt-forbidden"
  | "home-page"
  | "needs-allowPrivate"
  | "unreachable"
  | "store-unavailable"
  | "wait-too-long";

interface Grounds<Code> {
  readonly reason: Code;
  readonly rule?: Rule;
  /** The cause in words, when no robots.txt rule or status is behind the answer. */
  readonly message?: string;
}

/** When to ask again, in milliseconds since 1970. */
type RetryAt = number;

export type CheckResult = Grounds<CheckReason> &
  (
    | { readonly verdict: "allowed" | "disallowed"; readonly retryAt?: undefined }
    | { readonly verdict: "retry-later"; readonly retryAt: RetryAt }
  );

/** How a request went. Status 0 stands for a timeout or a network error. */
export interface Answer {
  readonly status: number;
  readonly headers?: HeaderFields;
}

export type Permit = CheckResult & {
  /** Gives the turn back. Does nothing if none was given, or on a second call. Never rejects. */
  release(answer?: Answer): Promise<void>;
};

export interface Validators {
  readonly etag?: string | null;
  readonly lastModified?: string | null;
}

export interface FetchOptions extends TurnOptions {
  /** From an earlier result for this URL. */
  validators?: Validators;
  headers?: HeadersInit;
}

export type FetchReason =
  CheckReason | `status-${number}` | "timeout" | "network-error" | "redirect-loop" | "opaque-redirect";

interface Fetched {
  readonly outcome: "fetched";
  readonly response: Response;
  readonly decision: Decision;
  /** What to pass when `url` is fetched again. */
  readonly validators: Validators;
  readonly retryAt?: undefined;
}

interface NotFetched<Outcome> {
  readonly outcome: Outcome;
  /** Whenever the page answered. */
  readonly response?: Response;
  readonly decision?: undefined;
  readonly validators?: undefined;
}

/** Testing `outcome` narrows the rest. `url` is the last address reached. */
export type FetchResult = Grounds<FetchReason> & { readonly url: string } & (
    | Fetched
    | (NotFetched<"retry-later"> & { readonly retryAt: RetryAt })
    | (NotFetched<"not-modified" | "gone" | "disallowed" | "failed"> & { readonly retryAt?: undefined })
  );

export interface RobotsClient {
  /** The names whose rules it obeys, most specific first. */
  readonly agent: readonly string[];
  readonly userAgent: string;
  /** What robots.txt says about a URL. Does not wait for a turn. */
  check(url: string | URL, options?: CallOptions): Promise<CheckResult>;
  /** That site's file: empty if it has none, `undefined` if it cannot be had now. */
  robots(url: string | URL, options?: CallOptions): Promise<RobotsTxt | undefined>;
  /** Checks, and waits for a turn, for a request that you send yourself. */
  acquire(url: string | URL, options?: TurnOptions): Promise<Permit>;
  /** Checks, waits for a turn and fetches, at each redirect anew. */
  fetch(url: string | URL, options?: FetchOptions): Promise<FetchResult>;
}
