import type { Mode } from "../robots/syntax/modes.js";

export type CrawlerPurpose =
  "search" | "ai-search" | "ai-training" | "user-triggered" | "ads" | "archive" | "general";

/** How a crawler reads robots.txt and paces itself. What is absent is not documented. */
export interface CrawlerProfile {
  readonly token: string;
  /** The names whose groups it takes, in order, when none has its own. */
  readonly fallbacks?: readonly string[];
  /** Whether the `*` group applies. @default true */
  readonly wildcardGroup?: boolean;
  /** @default "rfc9309" */
  readonly mode?: Mode;
  readonly obeysCrawlDelay?: boolean;
  /** How long it keeps a robots.txt. */
  readonly cacheMs?: number;
  readonly minDelayMs?: number;
  readonly maxConnections?: number;
  /** It fetches `/` even if that is disallowed, but then neither indexes it nor follows its links. */
  readonly alwaysReadsHomePage?: boolean;
}

/** How a crawler's requests can be told from forgeries. */
export interface VerificationMethods {
  /**
   * The host names that its addresses have. A leading `.` stands for any labels, `*` for any text within a label,
   * and `{ip}` for the IPv4 address with hyphens.
   */
  readonly reverseDns?: readonly string[];
  /** The operator publishes reverse names for IPv4 alone. */
  readonly reverseDnsIpv4Only?: boolean;
  /** CIDR prefixes, and the addresses of files that list more. */
  readonly ranges?: readonly string[];
  /** The addresses of its Web Bot Auth key directories. */
  readonly keyDirectories?: readonly string[];
}

export interface Crawler extends CrawlerProfile, VerificationMethods {
  readonly operator: string;
  readonly purposes: readonly CrawlerPurpose[];
  readonly fallbacks: readonly string[];
  readonly wildcardGroup: boolean;
  readonly mode: Mode;
  /** A name for robots.txt alone, which no request carries. */
  readonly controlOnly?: boolean;
  /** It is documented, or reported, not always to obey robots.txt. */
  readonly mayIgnoreRobotsTxt?: boolean;
}
