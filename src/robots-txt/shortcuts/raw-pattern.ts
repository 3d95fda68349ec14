// Compares a pattern in the file's bytes with a path, before it is cut out and put in normal form.

import { ASTERISK, COLON, endsLine, PERCENT, SLASH } from "../codes.js";
import { CLASSES, isHighEscape, LITERAL } from "./classes.js";

export const MISSES = -1;
export const MAY_MATCH = 0;

/** Most patterns are empty, or part from a path at its `second` character, just after the slash. */
export function missesAtOnce(view: DataView, at: number, second: number): boolean {
  const head = view.getUint16(at);
  return head >> 8 === SLASH
    ? (head & 255) !== second && CLASSES[head & 255] === LITERAL
    : endsLine(head >> 8);
}

/** Compares the pattern at `at` with `path[start..]` as far as its first `*`, and returns the offset after that. */
export function compareStart(view: DataView, at: number, path: string, start: number): number {
  for (let position = start; ; position++, at++) {
    const code = view.getUint8(at);
    if (code === ASTERISK) return at + 1;
    if (!CLASSES[code] && !isHighEscape(view, at)) return MAY_MATCH;
    const found = position < path.length ? path.charCodeAt(position) : 0;
    // In a query, a slash or a colon may equal its escape.
    if (found !== code) return (code === SLASH || code === COLON) && found === PERCENT ? MAY_MATCH : MISSES;
  }
}
