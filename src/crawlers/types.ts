import type { Mode } from "../robots/syntax/modes.js";

/** What crawlers are for, in the order in which an audit lists them. docs/crawlers.md explains each. */
export const CRAWLER_PURPOSES = [
  "search",
  "ai-search",
  "ai-training",
  "ai-data",
  "user-triggered",
  "preview",
  "seo",
  "ads",
  "archive",
  "general",
  "unknown",
] as const;

export type CrawlerPurpose = (typeof CRAWLER_PURPOSES)[number];

/** What an entry rests on: the operator's own page, third parties' reports of it, or one of two public lists. */
export type CrawlerEvidence = "operator" | "second-hand" | "ai.robots.txt" | "well-known-bots";

/** For each purpose, tokens and their operators. */
export type Listing = Partial<Record<CrawlerPurpose, Record<string, string>>>;

/** How a crawler reads robots.txt and paces itself. What is absent is not documented. */
export interface CrawlerProfile {
  readonly token: string;
  /** The names whose groups it takes, in order, when none has its own. */
  readonly fallbacks?: readonly string[] | undefined;
  /** Whether the `*` group applies. @default true */
  readonly wildcardGroup?: boolean | undefined;
  /** @default "rfc9309" */
  readonly mode?: Mode | undefined;
  readonly obeysCrawlDelay?: boolean | undefined;
  /** How long it keeps a robots.txt. */
  readonly cacheMs?: number | undefined;
  readonly minDelayMs?: number | undefined;
  readonly maxConnections?: number | undefined;
  /** It fetches `/` even if that is disallowed, but then neither indexes it nor follows its links. */
  readonly alwaysReadsHomePage?: boolean | undefined;
}

/** How a crawler's requests can be told from forgeries. */
export interface VerificationMethods {
  /**
   * The host names that its addresses have. A leading `.` stands for any labels, `*` for any text within a label,
   * and `{ip}` for the IPv4 address with hyphens.
   */
  readonly reverseDns?: readonly string[] | undefined;
  /** The operator publishes reverse names for IPv4 alone. */
  readonly reverseDnsIpv4Only?: boolean | undefined;
  /** CIDR prefixes, and the addresses of files that list more. */
  readonly ranges?: readonly string[] | undefined;
  /** The addresses of its Web Bot Auth key directories. */
  readonly keyDirectories?: readonly string[] | undefined;
}

export interface Crawler extends CrawlerProfile, VerificationMethods {
  readonly operator: string;
  readonly purposes: readonly CrawlerPurpose[];
  readonly evidence: CrawlerEvidence;
  readonly fallbacks: readonly string[];
  readonly wildcardGroup: boolean;
  readonly mode: Mode;
  /** A name for robots.txt alone, which no request carries. */
  readonly controlOnly?: boolean | undefined;
  /** It is documented, or reported, not always to obey robots.txt. */
  readonly mayIgnoreRobotsTxt?: boolean | undefined;
}
