import { printable } from "../../base/text.js";

/** `error`: the file does not do what it says. `warning`: it may not, or not for every crawler. `info`: often intended. */
export type Severity = "error" | "warning" | "info";

export const SEVERITIES = {
  "html-page": "error",
  "utf-16": "error",
  "invalid-utf-8": "warning",
  "past-google-limit": "warning",
  "past-max-bytes": "error",
  "misspelt-key": "warning",
  "missing-colon": "warning",
  "ignored-rule": "error",
  "unreadable-line": "warning",
  "unknown-key": "warning",
  "noindex-line": "warning",
  "rule-outside-group": "error",
  "record-outside-group": "warning",
  "pattern-without-slash": "error",
  "pattern-is-url": "error",
  "several-paths": "error",
  "several-agents": "error",
  "several-fields": "error",
  "agent-without-name": "warning",
  "agent-name-cut": "info",
  "invalid-crawl-delay": "warning",
  "relative-sitemap": "warning",
  "fused-groups": "warning",
  "drops-wildcard-rules": "info",
  "rule-never-wins": "warning",
  "redundant-rule": "info",
  "modes-disagree": "info",
  "analysis-incomplete": "info",
} as const satisfies Record<string, Severity>;

/** Codes are stable; the wording of messages is not. */
export type LintCode = keyof typeof SEVERITIES;

export interface LintFinding {
  readonly code: LintCode;
  readonly severity: Severity;
  /** Counted from 1. */
  readonly line: number;
  /** The cause and the fix. */
  readonly message: string;
}

export type Report = (code: LintCode, line: number, message: string) => void;

export function quoted(text: string): string {
  return `"${printable(text, 80)}"`;
}
