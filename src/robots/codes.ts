// Character codes that the scanner and the matcher compare.
const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
export const SPACE = 32;
export const HASH = 35;
export const DOLLAR = 36;
export const PERCENT = 37;
export const ASTERISK = 42;
export const SLASH = 47;
export const COLON = 58;
export const QUESTION_MARK = 63;

export function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

export function endsLine(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}
