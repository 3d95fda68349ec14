import { printable } from "../../base/text.js";

/** `error`: the file does not do what it says. `warning`: it may not, or not for every crawler. `info`: often intended. */
export type Severity = "error" | "warning" | "info";

export const SEVERITIES = {
  "html-page": "error",
  "utf-16": "error",
  "binary-file": "error",
  "invalid-utf-8": "warning",
  "past-google-limit": "warning",
  "past-max-bytes": "error",
  "invisible-character": "warning",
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
  "partial-escape": "warning",
  "several-paths": "error",
  "several-agents": "error",
  "several-fields": "error",
  "agent-without-name": "warning",
  "agent-name-cut": "info",
  "misspelt-agent": "warning",
  "invalid-usage": "error",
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
  /** What to write in place of the line, if it is clear what was meant. It may be several lines. */
  readonly fix?: string;
}

export type Report = (code: LintCode, line: number, message: string, fix?: string) => void;

/** What is wrong with a line's value, and the values that were meant: each needs a line of its own. */
export type ValueFault = readonly [code: LintCode, message: string, meant?: readonly string[] | undefined];

/** The findings that `check` reports, in line order. */
export function collectFindings(check: (report: Report) => void): LintFinding[] {
  const findings: LintFinding[] = [];
  check((code, line, message, fix) =>
    findings.push({ code, severity: SEVERITIES[code], line, message, ...(fix && { fix }) }),
  );
  return findings.sort((a, b) => a.line - b.line);
}

export function quoted(text: string): string {
  return `"${printable(text, 80)}"`;
}
