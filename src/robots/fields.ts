import type { Dialect } from "./modes.js";

/** What a line is. The first four follow the groups of `Dialect.knownKeys`. */
export enum Kind {
  Agent = 1,
  Allow,
  Disallow,
  Sitemap,
  Other,
  Blank,
  /** A comment, or text with no key. */
  Skipped,
}

export function isRule(kind: Kind): boolean {
  return kind === Kind.Disallow || kind === Kind.Allow;
}

export interface Field {
  readonly kind: Kind;
  /** In lower case; empty for a blank or skipped line. */
  readonly key: string;
  readonly value: string;
}

/** Reads one line in full. */
export function readField(line: string, isFirst: boolean, dialect: Dialect): Field {
  const content = dialect.contentOf(line, isFirst);
  const parts = dialect.field.exec(content);
  const key = dialect.trimBlanks(parts?.[1] ?? parts?.[3] ?? "").toLowerCase();
  if (!key) return { kind: content || line.includes("#") ? Kind.Skipped : Kind.Blank, key, value: "" };
  const known = dialect.knownKeys.exec(key);
  return {
    kind: known ? known.indexOf(known[0], 1) : Kind.Other,
    key,
    value: dialect.trimBlanks(parts?.[2] ?? parts?.[4] ?? ""),
  };
}
