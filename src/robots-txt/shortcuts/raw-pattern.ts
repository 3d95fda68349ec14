// Shortcuts that read a pattern in the file's bytes, before it is cut out and put in normal form.

import { ASTERISK, PERCENT, QUESTION_MARK, SLASH } from "../codes.js";

/** Every mode compares these as written, wherever they stand. */
export const LITERAL = 1;
/** `*` and `?`: in normal form, but they change how the rest is read. */
const SPECIAL = 2;

function classOf(code: number): number {
  if (code === ASTERISK || code === QUESTION_MARK) return SPECIAL;
  return /[\w.~/&=;+,@!()-]/.test(String.fromCharCode(code)) ? LITERAL : 0;
}

export const CLASSES: Uint8Array = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, code) =>
  classOf(code),
);

export const MISSES = -1;
export const MAY_MATCH = 0;

/** Compares the pattern at `at` with `path[start..]` as far as its first `*`, and returns the offset after that. */
export function compareStart(view: DataView, at: number, path: string, start: number): number {
  for (let position = start; ; position++, at++) {
    const code = view.getUint8(at);
    if (code === ASTERISK) return at + 1;
    if (!CLASSES[code]) return MAY_MATCH;
    const found = position < path.length ? path.charCodeAt(position) : 0;
    // In a query, a slash may equal its escape.
    if (found !== code) return code === SLASH && found === PERCENT ? MAY_MATCH : MISSES;
  }
}

/** False only if the literal piece at `at` is surely nowhere in `path[start..]`. */
export function mayOccur(view: DataView, at: number, path: string, start: number): boolean {
  const first = view.getUint8(at);
  if (first === ASTERISK || !CLASSES[first]) return true;
  for (let from = start; from < path.length; from++) {
    const found = path.charCodeAt(from);
    if (found !== first && found !== PERCENT) continue;
    if (compareStart(view, at, path, from) !== MISSES) return true;
  }
  return false;
}
