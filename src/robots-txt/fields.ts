import type { Dialect } from "./modes.js";

// What a line is. The first four follow the groups of `Dialect.keys`.
export const AGENT = 1;
export const ALLOW = 2;
export const DISALLOW = 3;
export const SITEMAP = 4;
export const OTHER = 5;
export const BLANK = 6;
/** A comment, or text with no key. */
export const SKIPPED = 7;

export function isRule(kind: number): boolean {
  return kind === DISALLOW || kind === ALLOW;
}

export interface Field {
  readonly kind: number;
  /** In lower case; empty for a blank or skipped line. */
  readonly key: string;
  readonly value: string;
}

/** Reads one line in full. */
export function readField(line: string, isFirst: boolean, dialect: Dialect): Field {
  const content = dialect.content(line, isFirst);
  const parts = dialect.field.exec(content);
  const key = dialect.trim(parts?.[1] ?? parts?.[3] ?? "").toLowerCase();
  if (!key) return { kind: content || line.includes("#") ? SKIPPED : BLANK, key, value: "" };
  const known = dialect.keys.exec(key);
  return {
    kind: known ? known.indexOf(known[0], 1) : OTHER,
    key,
    value: dialect.trim(parts?.[2] ?? parts?.[4] ?? ""),
  };
}
