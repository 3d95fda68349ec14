import { HASH, SPACE } from "./codes.js";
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

/** Marks a line that starts with its key in the usual spelling, so that its value is at a known offset. */
const USUAL = 8;
const USUAL_KEY_LENGTH = [0, 11, 6, 9];

export interface Field {
  readonly kind: number;
  /** In lower case; empty for a blank or skipped line. */
  readonly key: string;
  readonly value: string;
}

/** Reads one line in full. The scanner's shortcuts must agree with this. */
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

function shortcutKind(text: string, start: number): number {
  const first = text.charCodeAt(start);
  if (first === 68) return text.startsWith("isallow:", start + 1) ? DISALLOW | USUAL : 0;
  if (first === 85) return text.startsWith("ser-agent:", start + 1) ? AGENT | USUAL : 0;
  if (first === 65) return text.startsWith("llow:", start + 1) ? ALLOW | USUAL : 0;
  if (first === 83) return text.startsWith("itemap:", start + 1) ? SITEMAP : 0;
  return first === HASH ? SKIPPED : 0;
}

function nextIndex(text: string, character: string, from: number): number {
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}

/** A file as numbered lines. Only offsets are kept; strings are cut when someone asks for them. */
export class Lines {
  readonly text: string;
  readonly dialect: Dialect;
  readonly count: number;
  /** For each line, its offset times 16 plus its kind; then the end of the text. */
  readonly #entries: number[];

  constructor(text: string, dialect: Dialect) {
    const entries: number[] = [];
    let lineFeed = -1;
    let carriageReturn = -1;
    for (let start = 0; start < text.length; ) {
      // RFC 9309 §2.2: a line ends in CR, LF or CRLF.
      if (lineFeed < start) lineFeed = nextIndex(text, "\n", start);
      if (carriageReturn < start) carriageReturn = nextIndex(text, "\r", start);
      const end = Math.min(lineFeed, carriageReturn);
      const kind =
        end === start
          ? BLANK
          : shortcutKind(text, start) || readField(text.slice(start, end), start === 0, dialect).kind;
      entries.push(start * 16 + kind);
      start = (lineFeed === end + 1 ? lineFeed : end) + 1;
    }
    this.count = entries.length;
    entries.push(text.length * 16);
    this.text = text;
    this.dialect = dialect;
    this.#entries = entries;
  }

  kind(index: number): number {
    return (this.#entries[index] as number) & 7;
  }

  /** The offset of the line's first character; `count` gives the end of the text. */
  start(index: number): number {
    return (this.#entries[index] as number) >>> 4;
  }

  /** The offset just after the usual key and its space, or -1 when the line needs `field`. */
  valueStart(index: number): number {
    const entry = this.#entries[index] as number;
    if (!(entry & USUAL)) return -1;
    const afterColon = (entry >>> 4) + (USUAL_KEY_LENGTH[entry & 7] as number);
    return afterColon < this.text.length && this.text.charCodeAt(afterColon) === SPACE ? afterColon + 1 : afterColon;
  }

  field(index: number): Field {
    return readField(this.text.slice(this.start(index), this.start(index + 1)), index === 0, this.dialect);
  }
}
