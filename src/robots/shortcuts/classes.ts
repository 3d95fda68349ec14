// Which bytes of a file are already in the normal form of every mode.

import { ASTERISK, COLON, endsLine, HASH, PERCENT, QUESTION_MARK } from "../codes.js";
import { skipBlanks } from "./ascii.js";

/** Every mode compares these as written, wherever they stand. */
export const LITERAL = 1;
/** `*`, `?` and `:`: in normal form, but they change how the rest is read, or may equal an escape. */
const SPECIAL = 2;

function classOf(code: number): number {
  if (code === ASTERISK || code === QUESTION_MARK || code === COLON) return SPECIAL;
  return /[\w.~/&=;+,@!()-]/.test(String.fromCharCode(code)) ? LITERAL : 0;
}

export const CLASSES: Uint8Array = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, code) =>
  classOf(code),
);

/** An upper-case escape of a byte that is not ASCII, which every mode leaves as it is. */
export function isHighEscape(view: DataView, at: number): boolean {
  return (
    view.getUint8(at) === PERCENT &&
    hexValue(view.getUint8(at + 1)) >= 8 &&
    hexValue(view.getUint8(at + 2)) >= 0
  );
}

function hexValue(code: number): number {
  return code >= 48 && code <= 57 ? code - 48 : code >= 65 && code <= 70 ? code - 55 : -1;
}

/** Whether only blanks and a comment are left of the line. */
export function endsValue(view: DataView, at: number): boolean {
  const code = view.getUint8(skipBlanks(view, at));
  return endsLine(code) || code === HASH;
}

/** The offset of the next character that is not `LITERAL`. */
export function skipLiterals(view: DataView, from: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at);
    const first = (CLASSES[word >>> 24] as number) & LITERAL;
    const second = (CLASSES[(word >> 16) & 255] as number) & first;
    const third = (CLASSES[(word >> 8) & 255] as number) & second;
    if (!((CLASSES[word & 255] as number) & third)) return at + first + second + third;
  }
}
