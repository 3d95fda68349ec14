import { asciiCopy, lineEnd } from "./ascii.js";
import { COLON, HASH } from "./codes.js";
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

// Keys as big-endian words. Setting bit 5 of a letter makes it lower case.
const DISA = 0x64697361;
const LLOW = 0x6c6c6f77;
const USER = 0x75736572;
const DASH_AGE = 0x2d616765;
const NT_COLON = 0x6e743a;
const SITE = 0x73697465;
const MAP_COLON = 0x6d61703a;
const ALLO = 0x616c6c6f;
const W_COLON = 0x773a;
const CRLF = 0x0d0a;

/** The kind of a comment, or of a line that starts with a correctly spelt key and a colon; otherwise 0. */
function shortcutKind(view: DataView, start: number): number {
  const head = view.getInt32(start) | 0x20202020;
  const next = view.getInt32(start + 4);
  if (head === DISA)
    return (next | 0x20202020) === LLOW && view.getUint8(start + 8) === COLON ? DISALLOW | USUAL : 0;
  if (head === USER) {
    return (next | 0x202020) === DASH_AGE && ((view.getInt32(start + 8) >> 8) | 0x202000) === NT_COLON
      ? AGENT | USUAL
      : 0;
  }
  if (head === ALLO) return ((next >> 16) | 0x2000) === W_COLON ? ALLOW | USUAL : 0;
  if (head === SITE) return (next | 0x20202000) === MAP_COLON ? SITEMAP : 0;
  return view.getUint8(start) === HASH ? SKIPPED : 0;
}

let filesScanned = 0;

/** A file as numbered lines. Only offsets are kept; strings are cut when someone asks for them. */
export class Lines {
  readonly text: string;
  readonly dialect: Dialect;
  readonly count: number;
  /** The indexes of the agent lines. */
  readonly agents: readonly number[];
  /** For each line, its offset times 16 plus its kind; then the end of the text. */
  readonly #entries: number[];
  readonly #id: number = filesScanned++;

  constructor(text: string, dialect: Dialect) {
    const view = asciiCopy(text, this.#id);
    const entries: number[] = [];
    const agents: number[] = [];
    for (let start = 0; start < text.length; ) {
      const shortcut = shortcutKind(view, start);
      const end = lineEnd(view, shortcut === (DISALLOW | USUAL) ? start + 9 : start);
      const kind =
        shortcut || (end === start ? BLANK : readField(text.slice(start, end), start === 0, dialect).kind);
      if ((kind & 7) === AGENT) agents.push(entries.length);
      entries.push(start * 16 + kind);
      // RFC 9309 §2.2: a line ends in CR, LF or CRLF.
      start = end + (view.getUint16(end) === CRLF ? 2 : 1);
    }
    this.count = entries.length;
    entries.push(text.length * 16);
    this.text = text;
    this.dialect = dialect;
    this.agents = agents;
    this.#entries = entries;
  }

  /** The text as bytes, valid until another file is asked. */
  ascii(): DataView {
    return asciiCopy(this.text, this.#id);
  }

  kind(index: number): number {
    return (this.#entries[index] as number) & 7;
  }

  /** The offset of the line's first character; `count` gives the end of the text. */
  start(index: number): number {
    return (this.#entries[index] as number) >>> 4;
  }

  /** The offset just after a usual key and its colon, or -1 when the line needs `field`. */
  afterKey(index: number): number {
    const entry = this.#entries[index] as number;
    return entry & USUAL ? (entry >>> 4) + (USUAL_KEY_LENGTH[entry & 7] as number) : -1;
  }

  /** The same as `field(index).value`, without reading the key again. */
  value(index: number): string {
    const { dialect, text } = this;
    const start = this.start(index);
    const afterKey = this.afterKey(index);
    if (afterKey < 0) return this.field(index).value;
    return dialect.trim(
      dialect.content(text.slice(start, this.start(index + 1)), false).slice(afterKey - start),
    );
  }

  field(index: number): Field {
    return readField(this.text.slice(this.start(index), this.start(index + 1)), index === 0, this.dialect);
  }
}
