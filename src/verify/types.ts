import type { HeaderFields } from "../base/headers.js";
import type { VerificationMethods } from "../crawlers/types.js";
import type { Fetch } from "../net/reply.js";
import type { AddressResolver } from "../net/resolver.js";

/** `node:dns/promises` fits, and so does its `Resolver`. */
export interface Resolver extends AddressResolver {
  resolvePtr(name: string): Promise<readonly string[]>;
}

/** A Fetch `Request` fits, and so does Node's `IncomingMessage`. */
export interface IncomingRequest {
  readonly method?: string;
  readonly url?: string;
  readonly headers: HeaderFields;
  readonly socket?: { readonly remoteAddress?: string; readonly encrypted?: boolean };
}

export interface CommonOptions {
  /** The clock, in milliseconds. @default Date.now */
  now?: () => number;
  /** For each DNS check and each download. @default 5000 */
  timeoutMs?: number;
}

export interface ReverseDnsOptions extends CommonOptions {
  /** @default node:dns/promises, on Node */
  resolver?: Resolver;
}

export interface DownloadOptions extends CommonOptions {
  fetch?: Fetch;
}

export interface SignatureOptions extends DownloadOptions {
  /** Your site's hosts. With them, a signature made for another site fails whatever Host header comes with it. */
  authorities?: readonly string[];
  /** @default 60000 */
  clockSkewMs?: number;
  /** The longest time from `created` to `expires`. @default 86400000 */
  maxLifetimeMs?: number;
  /** Accept the test key of RFC 9421, whose private half is public. For tests alone. @default false */
  acceptTestKey?: boolean;
}

export interface KnownCrawler extends VerificationMethods {
  readonly token: string;
}

export interface VerifierOptions extends ReverseDnsOptions, SignatureOptions {
  /** @default the table of `robots-policy/crawlers` */
  crawlers?: Readonly<Record<string, KnownCrawler>> | readonly KnownCrawler[];
  /** Whose `X-Forwarded-For`, `-Host` and `-Proto` to believe: a count of proxies, or their CIDR prefixes. @default 0 */
  trustProxy?: number | readonly string[];
}

export interface VerifyInput {
  /** The peer's address. @default that of the request's socket */
  ip?: string;
  /** @default that of the request */
  userAgent?: string | null;
  request?: IncomingRequest;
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
  | "replayed";

/** What one method found. `fail` is certain; an outage is `inconclusive`. */
export interface Finding {
  readonly result: "pass" | "fail" | "inconclusive" | "not-applicable";
  readonly reason: FindingReason;
  readonly message: string;
}

export interface Verification {
  readonly status: "verified" | "spoofed" | "unverifiable" | "unknown";
  /** The token of the crawler that the request claims to be. */
  readonly crawler?: string;
  /** The method that passed. */
  readonly method?: Method;
  readonly reason: FindingReason | "no-known-crawler";
  readonly message: string;
}

export interface Verifier {
  verify(input: VerifyInput): Promise<Verification>;
}

export type AddressCheck = (ip: string, crawler: VerificationMethods) => Promise<Finding>;
export type SignatureCheck = (request: IncomingRequest, crawler: VerificationMethods) => Promise<Finding>;
