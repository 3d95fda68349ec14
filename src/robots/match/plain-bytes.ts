// Which bytes of a file are already in the normal form of every mode, so that a rule need not become a string.

import { Code, endsLine, skipSpaces } from "../syntax/codes.js";

export enum ByteClass {
  /** Every mode compares it as written, and so does the rule index. */
  Literal = 1,
  /** `?` is compared as written too, but changes how the rest of a pattern is read. */
  QuestionMark = 2,
}

export const BYTE_CLASSES: Uint8Array = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, code) => {
  if (code === Code.QuestionMark) return ByteClass.QuestionMark;
  return /[\w.~/&=;+,:@!()-]/.test(String.fromCharCode(code)) ? ByteClass.Literal : 0;
});

function upperCaseHexValue(code: number): number {
  return code >= 48 && code <= 57 ? code - 48 : code >= 65 && code <= 70 ? code - 55 : -1;
}

/** An upper-case escape of a byte that is not ASCII, which every mode leaves as it is. */
export function isHighEscape(view: DataView, at: number): boolean {
  return (
    view.getUint8(at) === Code.Percent &&
    upperCaseHexValue(view.getUint8(at + 1)) >= 8 &&
    upperCaseHexValue(view.getUint8(at + 2)) >= 0
  );
}

/** Whether only spaces and a comment are left of the line. */
export function endsValue(view: DataView, at: number): boolean {
  const code = view.getUint8(skipSpaces(view, at));
  return endsLine(code) || code === Code.Hash;
}

/** The offset of the next byte that is neither `Literal` nor part of a high escape. Four are tested at a time. */
export function skipLiterals(view: DataView, from: number): number {
  const classes = BYTE_CLASSES;
  for (let at = from; ; ) {
    const word = view.getInt32(at);
    const first = (classes[word >>> 24] as number) & ByteClass.Literal;
    const second = (classes[(word >> 16) & 255] as number) & first;
    const third = (classes[(word >> 8) & 255] as number) & second;
    if ((classes[word & 255] as number) & third) at += 4;
    else {
      at += first + second + third;
      if (!isHighEscape(view, at)) return at;
      at += 3;
    }
  }
}
