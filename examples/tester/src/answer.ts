// What the worker sends back: plain text and line numbers, ready to be shown.

import type { LintFinding, Severity } from "robots-policy";

export type Tone = "allowed" | "disallowed" | "neutral" | Severity;

export interface Row {
  readonly tone: Tone;
  readonly label: string;
  readonly subject: string;
  readonly notes?: readonly string[];
  /** The line of the file that the row is about, and what to call the button that goes there. */
  readonly place?: { readonly line: number; readonly text: string } | undefined;
  /** What to write in place of that line. */
  readonly fix?: string | undefined;
}

export interface Section {
  readonly title: string;
  readonly rows: readonly Row[];
  /** How many rows were left out. */
  readonly more: number;
  readonly isOpen: boolean;
}

export interface Answer {
  readonly tone: Tone;
  readonly headline: string;
  readonly notes: readonly string[];
  readonly sections: readonly Section[];
  /** The file that the writer made. */
  readonly written?: string;
}

export interface Analysis {
  readonly answer: Answer;
  readonly findings: Answer;
  readonly marks: readonly LintFinding[];
}

const MAX_ROWS = 250;

/** A long list is cut, so the rows that matter most must come first. */
export function section(title: string, rows: readonly Row[], isOpen = true): Section[] {
  return rows.length === 0
    ? []
    : [{ title, rows: rows.slice(0, MAX_ROWS), more: Math.max(0, rows.length - MAX_ROWS), isOpen }];
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}
