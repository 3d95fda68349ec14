/** The characters that the scanner and the matcher compare. */
export enum Code {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  Asterisk = 42,
  Slash = 47,
  Colon = 58,
  QuestionMark = 63,
}

export function endsLine(code: number): boolean {
  return code === Code.LineFeed || code === Code.CarriageReturn;
}

/** Whether this byte starts a UTF-8 character from a range that holds no blank: Latin to Hebrew, or CJK. */
export function startsLetter(byte: number): boolean {
  return (byte >= 0xc3 && byte <= 0xd7) || (byte >= 0xe4 && byte <= 0xed);
}

/** Whether the character that starts with this byte is surely not a blank, in any mode. */
export function isVisible(byte: number): boolean {
  return (byte > Code.Space && byte < 128) || startsLetter(byte);
}

/** The offset of the next byte that is neither a space nor a tab. */
export function skipSpaces(view: DataView, from: number): number {
  let at = from;
  for (let code = view.getUint8(at); code === Code.Space || code === Code.Tab; ) code = view.getUint8(++at);
  return at;
}
