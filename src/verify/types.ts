import type { HeaderFields } from "../base/headers.js";
import type { VerificationMethods } from "../crawlers/types.js";
import type { AddressResolver } from "../http/resolver.js";
import type { Fetch, ProxyOption } from "../http/types.js";

/** `node:dns/promises` fits, and so does its `Resolver`. */
export interface Resolver extends AddressResolver {
  resolvePtr(name: string): Promise<readonly string[]>;
}

/** A Fetch `Request` fits, and so do Node's `IncomingMessage` and Express's request. */
export interface IncomingRequest {
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  /** Where a router has cut the mount path from `url`, as Express does. */
  readonly originalUrl?: string | undefined;
  readonly headers: HeaderFields;
  readonly socket?:
    | { readonly remoteAddress?: string | undefined; readonly encrypted?: boolean | undefined }
    | undefined;
}

export interface CommonOptions {
  /** The clock, in milliseconds. @default Date.now */
  now?: (() => number) | undefined;
  /** For each DNS check and each download. @default 5000 */
  timeoutMs?: number | undefined;
}

export interface ReverseDnsOptions extends CommonOptions {
  /** @default node:dns/promises, on Node */
  resolver?: Resolver | undefined;
}

export interface DownloadOptions extends CommonOptions {
  fetch?: Fetch | undefined;
  /** @default those of the environment, if NODE_USE_ENV_PROXY or --use-env-proxy is on */
  proxy?: ProxyOption | undefined;
}

export interface SignatureOptions extends DownloadOptions {
  /** Your site's hosts. No signature verifies without them, since a visitor can send any Host header. */
  authorities?: readonly string[] | undefined;
  /** @default 60000 */
  clockSkewMs?: number | undefined;
  /** The longest time from `created` to `expires`. @default 86400000 */
  maxLifetimeMs?: number | undefined;
  /** Accept the test key of RFC 9421, whose private half is public. For tests alone. @default false */
  acceptTestKey?: boolean | undefined;
}

export interface KnownCrawler extends VerificationMethods {
  readonly token: string;
}

export interface VerifierOptions extends ReverseDnsOptions, SignatureOptions {
  /** @default the table of `robots-policy/crawlers` */
  crawlers?: Readonly<Record<string, KnownCrawler>> | readonly KnownCrawler[] | undefined;
  /** Whose `X-Forwarded-For`, `-Host` and `-Proto` to believe: a count of proxies, or their CIDR prefixes. @default 0 */
  trustProxy?: number | readonly string[] | undefined;
}

export interface VerifyInput {
  /** The peer's address. @default that of the request's socket */
  ip?: string | undefined;
  /** @default that of the request */
  userAgent?: string | null | undefined;
  request?: IncomingRequest | undefined;
}

export type Method = "web-bot-auth" | "ip-range" | "reverse-dns";

export type FindingReason =
  | "confirmed"
  | "no-method"
  | "invalid-address"
  | "lookup-failed"
  | "too-many-lookups"
  | "wrong-host-name"
  | "not-forward-confirmed"
  | "outside-ranges"
  | "not-signed"
  | "malformed-signature"
  | "other-signer"
  | "signature-rejected"
  | "unsupported-algorithm"
  | "unknown-key"
  | "over-limit"
  | "no-authorities"
  | "undeclared-proxy"
  | "replayed";

/** What one method found. `fail` is certain; an outage is `inconclusive`. */
export interface Finding {
  readonly result: "pass" | "fail" | "inconclusive" | "not-applicable";
  readonly reason: FindingReason;
  readonly message: string;
}

/** Testing `status` narrows the rest. `crawler` is the token of the crawler that the request claims to be. */
export type Verification = {
  readonly reason: FindingReason | "no-known-crawler";
  readonly message: string;
} & (
  | { readonly status: "verified"; readonly crawler: string; readonly method: Method }
  | { readonly status: "spoofed" | "unverifiable"; readonly crawler: string; readonly method?: undefined }
  | { readonly status: "unknown"; readonly crawler?: undefined; readonly method?: undefined }
);

export interface Verifier {
  /** A request alone stands for `{ request }`. */
  verify(input: VerifyInput | IncomingRequest): Promise<Verification>;
}

export type AddressCheck = (ip: string, crawler: VerificationMethods) => Promise<Finding>;
export type SignatureCheck = (request: IncomingRequest, crawler: VerificationMethods) => Promise<Finding>;
