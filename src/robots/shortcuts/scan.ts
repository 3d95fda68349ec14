import { COLON, HASH } from "../codes.js";
import { Kind, readField } from "../fields.js";
import type { Lines } from "../lines.js";
import { asciiCopy, lineEnd, skipBlanks } from "./ascii.js";
import { skipLiterals } from "./classes.js";

/** Marks a short line that starts with its key in the usual spelling. */
const USUAL = 8;
/** No mode cuts a line this short. */
const SHORT_LINE = 16_000;
/** The length of each kind's key. */
const KEY_LENGTH = [0, 10, 5, 8];

// Keys as big-endian words. Setting bit 5 of a letter makes it lower case.
const DISA = 0x64697361;
const LLOW = 0x6c6c6f77;
const USER = 0x75736572;
const DASH_AGE = 0x2d616765;
const NT_COLON = 0x6e743a;
const SITE = 0x73697465;
const MAP_COLON = 0x6d61703a;
const ALLO = 0x616c6c6f;
const W = 0x77;
const COLON_SPACE_SLASH = 0x3a202f;
const CRLF = 0x0d0a;

function colonFollows(view: DataView, at: number): boolean {
  return view.getUint8(at) === COLON || view.getUint8(skipBlanks(view, at)) === COLON;
}

/** Whether the line starts with a word and a colon, but not with a, d, s or u, as each known key's spellings do. */
function hasOtherKey(view: DataView, start: number): boolean {
  const first = view.getUint8(start) | 32;
  if (first === 0x61 || first === 0x64 || first === 0x73 || first === 0x75) return false;
  const at = skipLiterals(view, start);
  return at > start && view.getUint8(at) === COLON;
}

/** The kind of a comment, or of a line that starts with a correctly spelt key and a colon; otherwise 0. */
function shortcutKind(view: DataView, start: number): number {
  const head = view.getInt32(start) | 0x20202020;
  const next = view.getInt32(start + 4);
  if (head === DISA)
    return (next | 0x20202020) === LLOW && colonFollows(view, start + 8) ? Kind.Disallow | USUAL : 0;
  if (head === USER) {
    return (next | 0x202020) === DASH_AGE && ((view.getInt32(start + 8) >> 8) | 0x202000) === NT_COLON
      ? Kind.Agent | USUAL
      : 0;
  }
  if (head === ALLO)
    return ((next >> 24) | 32) === W && colonFollows(view, start + 5) ? Kind.Allow | USUAL : 0;
  if (head === SITE) return (next | 0x20202000) === MAP_COLON ? Kind.Sitemap : 0;
  return view.getUint8(start) === HASH ? Kind.Skipped : hasOtherKey(view, start) ? Kind.Other : 0;
}

/** Fills the line table as `Lines` does by itself, but reads in full only the unusual lines. */
export function scanQuickly(lines: Lines): void {
  const { text, dialect, entryOfLine: entries, agentLines } = lines;
  const view = asciiCopy(lines);
  for (let start = 0; start < text.length; ) {
    const shortcut = shortcutKind(view, start);
    const end = lineEnd(view, shortcut === (Kind.Disallow | USUAL) ? start + 9 : start);
    const kind =
      shortcut && end - start < SHORT_LINE
        ? shortcut
        : end === start
          ? Kind.Blank
          : readField(text.slice(start, end), start === 0, dialect).kind;
    if ((kind & 7) === Kind.Agent) agentLines.push(entries.length);
    entries.push(start * 16 + kind);
    start = end + (view.getUint16(end) === CRLF ? 2 : 1);
  }
}

/** The offset just after a usual key; -1 for any other line. An agent line has its colon there. */
export function keyEnd(lines: Lines, index: number): number {
  const entry = lines.entryOfLine[index] as number;
  return entry & USUAL ? (entry >>> 4) + (KEY_LENGTH[entry & 7] as number) : -1;
}

/** The offset past a usual key, its colon and any spaces and tabs; -1 for any other line. */
export function valueStart(lines: Lines, view: DataView, index: number): number {
  const at = keyEnd(lines, index);
  if (at < 0) return at;
  return view.getInt32(at) >> 8 === COLON_SPACE_SLASH ? at + 2 : skipBlanks(view, skipBlanks(view, at) + 1);
}
