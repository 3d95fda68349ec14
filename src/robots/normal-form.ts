// Each function spells a path, or a pattern, so that equal things are equal strings.

const UNRESERVED = /[\w.~-]/;

function percentEncode(text: string): string {
  if (SHORTCUTS && !/['*\ud800-\udfff]/.test(text)) return encodeURIComponent(text);
  // encodeURIComponent throws on a lone surrogate, and leaves these two characters as they are.
  return encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd"))
    .replace(/'/g, "%27")
    .replace(/\*/g, "%2A");
}

function respell(text: string, escapesAndOddCharacters: RegExp, decodable: RegExp): string {
  return text.replace(escapesAndOddCharacters, (found: string, hex?: string): string => {
    // RFC 9309 §2.2.2: what is not plain ASCII is compared as UTF-8 escapes.
    if (!hex) return percentEncode(found);
    const character = String.fromCharCode(Number(`0x${hex}`));
    // RFC 9309 §2.2.2: the escape of an unreserved character is decoded.
    return decodable.test(character) ? character : found.toUpperCase();
  });
}

/** RFC 9309 §2.2.3: a literal `*` or `$` is compared as its escape. */
export function rfcPath(path: string): string {
  return respell(path, /%([\da-f]{2})?|[^\w.~/?&=;+,:@!()%-]+/gi, UNRESERVED);
}

/** As `rfcPath`, but `*` and a final `$` stay for the matcher to read. */
export function rfcPattern(pattern: string): string {
  return respell(pattern, /%([\da-f]{2})?|\$(?!$)|[^\w.~/?&=;+,:@!()%*$-]+/gi, UNRESERVED);
}

/** 1996 draft §3.2.2: every escape but `%2F` equals its character. */
export function legacyPath(path: string): string {
  return respell(path, /%([\da-f]{2})?|[^\w.~/?&=;+,:@!()%*$-]+/gi, /[\w.~?&=;+,:@!()*$-]/);
}

/** Beyond the RFC (Google): nothing is decoded, and only non-ASCII is escaped. */
export function googlePattern(pattern: string): string {
  return respell(pattern, /%([\da-f]{2})|[^\0-\x7f]+/gi, /^$/);
}
