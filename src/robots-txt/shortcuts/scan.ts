import { COLON, HASH, SPACE } from "../codes.js";
import { AGENT, ALLOW, BLANK, DISALLOW, readField, SITEMAP, SKIPPED } from "../fields.js";
import type { Lines } from "../lines.js";
import { asciiCopy, lineEnd } from "./ascii.js";

/** Marks a line that starts with its key in the usual spelling, so that its value is at a known offset. */
const USUAL = 8;
const USUAL_KEY_LENGTH = [0, 11, 6, 9];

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

/** Fills the line table as `Lines` does by itself, but reads in full only the unusual lines. */
export function scanQuickly(lines: Lines): void {
  const { text, dialect, entryOfLine: entries, agentLines } = lines;
  const view = asciiCopy(lines);
  for (let start = 0; start < text.length; ) {
    const shortcut = shortcutKind(view, start);
    const end = lineEnd(view, shortcut === (DISALLOW | USUAL) ? start + 9 : start);
    const kind =
      shortcut || (end === start ? BLANK : readField(text.slice(start, end), start === 0, dialect).kind);
    if ((kind & 7) === AGENT) agentLines.push(entries.length);
    entries.push(start * 16 + kind);
    start = end + (view.getUint16(end) === CRLF ? 2 : 1);
  }
}

/** The offset just after a usual key, its colon and a space if there is one; -1 for any other line. */
export function valueStart(lines: Lines, view: DataView, index: number): number {
  const entry = lines.entryOfLine[index] as number;
  if (!(entry & USUAL)) return -1;
  const afterColon = (entry >>> 4) + (USUAL_KEY_LENGTH[entry & 7] as number);
  return view.getUint8(afterColon) === SPACE ? afterColon + 1 : afterColon;
}

export function isUsual(lines: Lines, index: number): boolean {
  return ((lines.entryOfLine[index] as number) & USUAL) !== 0;
}
