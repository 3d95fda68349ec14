// Character codes that the scanner and the matcher compare.
export const SPACE = 32;
export const HASH = 35;
export const DOLLAR = 36;
export const PERCENT = 37;
export const ASTERISK = 42;
export const SLASH = 47;
export const COLON = 58;
export const QUESTION_MARK = 63;
