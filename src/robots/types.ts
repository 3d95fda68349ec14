/** How a file is read: by the RFC, as Google's open-source matcher does, or by the 1994 and 1996 texts. */
export type Mode = "rfc9309" | "google" | "legacy";

export interface ParseOptions {
  /** @default "rfc9309" */
  mode?: Mode;
  /** The file's address before any redirect. With it, checking another site's URL throws. */
  url?: string | URL;
  /** Lines past this point are ignored (RFC 9309 §2.5). @default 2097152, or 512000 in `google` mode */
  maxBytes?: number;
}

export interface AgentOptions {
  /** Whether the `*` group applies when no group names the agent. @default true */
  wildcardGroup?: boolean;
}

export interface Rule {
  readonly type: "allow" | "disallow";
  /** As written in the file. */
  readonly pattern: string;
  /** Counted from 1. */
  readonly line: number;
}

/** A line that is neither an agent nor a rule, such as `Crawl-delay` (RFC 9309 §2.2.4). */
export interface OtherRecord {
  /** In lower case. */
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export interface Group {
  readonly agents: readonly { readonly name: string; readonly line: number }[];
  readonly rules: readonly Rule[];
  readonly records: readonly OtherRecord[];
}

export type Reason =
  | "rule"
  | "no-matching-rule"
  | "no-matching-group"
  | "robots-txt"
  | "invalid-url"
  | "url-too-long"
  | "too-complex";

export interface Explanation {
  readonly allowed: boolean;
  readonly reason: Reason;
  /** The deciding line, when `reason` is `rule`. */
  readonly rule?: Rule;
}
