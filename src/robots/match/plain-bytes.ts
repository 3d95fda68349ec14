// Which bytes of a file are already in the normal form of every mode, so that a rule need not become a string.

import { Code, endsLine, skipSpaces } from "../syntax/codes.js";

export enum ByteClass {
  /** Every mode compares it as written, and so does the rule index. */
  Literal = 1,
  /** `?` is compared as written too, but changes how the rest of a pattern is read. */
  QuestionMark = 2,
  /** RFC 3986 §2.3: it equals its escape. */
  Unreserved = 4,
}

export const BYTE_CLASSES: Uint8Array = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, code) => {
  if (code === Code.QuestionMark) return ByteClass.QuestionMark;
  const character = String.fromCharCode(code);
  if (/[\w.~-]/.test(character)) return ByteClass.Literal | ByteClass.Unreserved;
  return /[/&=;+,:@!()]/.test(character) ? ByteClass.Literal : 0;
});

function upperCaseHexValue(code: number): number {
  return code >= 48 && code <= 57 ? code - 48 : code >= 65 && code <= 70 ? code - 55 : -1;
}

/** Whether an escape stands here in upper case, and stays one. Legacy mode also `decodesReserved` characters. */
export function isKeptEscape(view: DataView, at: number, decodesReserved: boolean): boolean {
  if (view.getUint8(at) !== Code.Percent) return false;
  const byte = (upperCaseHexValue(view.getUint8(at + 1)) << 4) | upperCaseHexValue(view.getUint8(at + 2));
  return (
    byte >= 128 || (byte >= 0 && !decodesReserved && !((BYTE_CLASSES[byte] as number) & ByteClass.Unreserved))
  );
}

/** Whether only spaces and a comment are left of the line. */
export function endsValue(view: DataView, at: number): boolean {
  const code = view.getUint8(skipSpaces(view, at));
  return endsLine(code) || code === Code.Hash;
}

/** The offset of the next byte that is neither `Literal` nor part of a kept escape. Four are tested at a time. */
export function skipLiterals(view: DataView, from: number, decodesReserved: boolean): number {
  const classes = BYTE_CLASSES;
  for (let at = from; ; ) {
    const word = view.getInt32(at);
    const first = (classes[word >>> 24] as number) & ByteClass.Literal;
    const second = (classes[(word >> 16) & 255] as number) & first;
    const third = (classes[(word >> 8) & 255] as number) & second;
    if ((classes[word & 255] as number) & third) at += 4;
    else {
      at += first + second + third;
      if (!isKeptEscape(view, at, decodesReserved)) return at;
      at += 3;
    }
  }
}
