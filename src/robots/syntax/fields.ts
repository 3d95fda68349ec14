import type { Dialect } from "./modes.js";

/** What a line means for groups. The first three are numbered like the groups of `Dialect.knownKeys`. */
export enum Kind {
  Agent = 1,
  Allow,
  Disallow,
  Blank,
  /** Another record (RFC 9309 §2.2.4), a comment, or text with no key. */
  Other,
}

export function isRule(kind: Kind): boolean {
  return kind === Kind.Disallow || kind === Kind.Allow;
}

const PROPER_KEYS = ["", "user-agent", "allow", "disallow", "sitemap", "crawl-delay"];

export interface Field {
  readonly kind: Kind;
  /** In lower case, with a known misspelling put right. Empty if the line has none. */
  readonly key: string;
  /** In lower case, but spelt as in the file. */
  readonly writtenKey: string;
  readonly value: string;
  /** The line without its comment and outer blanks. */
  readonly content: string;
}

/** Reads one line in full. This defines the syntax; the scanner only spares most lines the cost. */
export function readField(line: string, isFirst: boolean, dialect: Dialect): Field {
  const content = dialect.contentOf(line, isFirst);
  const parts = dialect.field.exec(content);
  const writtenKey = dialect.trimBlanks(parts?.[1] ?? parts?.[3] ?? "").toLowerCase();
  const value = writtenKey && dialect.trimBlanks(parts?.[2] ?? parts?.[4] ?? "");
  const known = dialect.knownKeys.exec(writtenKey);
  const group = known ? known.indexOf(known[0], 1) : 0;
  const isBlank = !content && !line.includes("#");
  return {
    kind: group > 0 && group <= Kind.Disallow ? group : isBlank ? Kind.Blank : Kind.Other,
    key: PROPER_KEYS[group] || writtenKey,
    writtenKey,
    value,
    content,
  };
}
