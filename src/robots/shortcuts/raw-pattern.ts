// Compares a pattern in the file's bytes with a path, before it is cut out and put in normal form.

import { ASTERISK, COLON, endsLine, PERCENT, SLASH } from "../codes.js";
import { CLASSES, isHighEscape, LITERAL } from "./classes.js";

export const MISSES = -1;
export const MAY_MATCH = 0;

const HEAD_LENGTH = 16;
/** The path's first characters as far as they are literal, then a byte that no pattern holds. */
const HEAD = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(HEAD_LENGTH + 4));
const NO_CHARACTER = 255;

/** Prepares `missesAtOnce` for `path[start..]`. */
export function noteHead(path: string, start: number): void {
  const length = Math.min(path.length - start, HEAD_LENGTH);
  let at = 0;
  for (; at < length; at++) {
    const code = path.charCodeAt(start + at);
    if (code > 127 || CLASSES[code] !== LITERAL) break;
    HEAD.setUint8(at, code);
  }
  HEAD.setUint8(at, NO_CHARACTER);
}

/** Most patterns are empty, or part from the noted path early. Four bytes are compared at a time. */
export function missesAtOnce(view: DataView, at: number): boolean {
  let offset = 0;
  let difference = view.getInt32(at) ^ HEAD.getInt32(0);
  for (; difference === 0; difference = view.getInt32(at + offset) ^ HEAD.getInt32(offset)) offset += 4;
  offset += Math.clz32(difference) >> 3;
  const code = view.getUint8(at + offset);
  return CLASSES[code] === LITERAL ? HEAD.getUint8(offset) !== NO_CHARACTER : offset === 0 && endsLine(code);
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
