// Each function spells a path, or a pattern, so that equal things are equal strings.

import { parseUrl } from "../../base/url.js";
import type { Mode } from "../syntax/modes.js";

const UNRESERVED = /[\w.~-]/;

function percentEncode(text: string): string {
  // encodeURIComponent throws on a lone surrogate, and leaves these two characters as they are.
  return encodeURIComponent(text.toWellFormed()).replaceAll("'", "%27").replaceAll("*", "%2A");
}

/** In `escapesAndOddCharacters`, group 1 holds the digits of an escape, or of the start of one. */
function respell(text: string, escapesAndOddCharacters: RegExp, decodable: RegExp): string {
  return text.replace(escapesAndOddCharacters, (found: string, hex?: string): string => {
    // RFC 9309 §2.2.2: what is not plain ASCII is compared as UTF-8 escapes.
    if (hex === undefined) return percentEncode(found);
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    // RFC 9309 §2.2.2: the escape of an unreserved character is decoded.
    return decodable.test(character) ? character : found.toUpperCase();
  });
}

/** RFC 9309 §2.2.3: a literal `*` or `$` is compared as its escape. */
function rfcPath(path: string): string {
  return respell(path, /%([\da-f]{2})?|[^\w.~/?&=;+,:@!()%-]+/gi, UNRESERVED);
}

/** As `rfcPath`, but `*` and a final `$` stay, and so does a `%` or `%X` that ends a piece: it starts an escape. */
function rfcPattern(pattern: string): string {
  return respell(pattern, /%([\da-f]{2}|[\da-f]?(?=\*|$))|%|\$(?!$)|[^\w.~/?&=;+,:@!()%*$-]+/gi, UNRESERVED);
}

/** 1996 draft §3.2.2: every escape but `%2F` equals its character. */
function legacyPath(path: string): string {
  return respell(path, /%([\da-f]{2})?|[^\w.~/?&=;+,:@!()%*$-]+/gi, /[\w.~?&=;+,:@!()*$-]/);
}

/** Beyond the RFC (Google): nothing is decoded, and only non-ASCII is escaped. */
function googlePattern(pattern: string): string {
  return respell(pattern, /%([\da-f]{2})|[^\0-\x7f]+/gi, /^$/);
}

/** Beyond the RFC (Google): the URL is not parsed; its path starts at the first `/`, `?` or `;` after the host. */
function googlePath(url: string): string {
  const path = /^(?:\/\/)?(?:[^/?;#]*:\/\/)?[^/?;#]*\/?([^#]*)/.exec(url)?.[1] ?? "";
  // No pattern holds these characters, and the rule index gives their codes other meanings.
  return `/${path.replace(/[\0\n\r\x80-\uffff]/g, "\ufffd")}`;
}

export function normalPattern(written: string, mode: Mode): string {
  return mode === "rfc9309"
    ? rfcPattern(written)
    : mode === "google"
      ? googlePattern(written)
      : legacyPath(written);
}

/** Beyond the RFC (Google): the pattern that an Allow for an index page also stands for, if it is one. */
export function directoryPattern(normal: string): string | undefined {
  const directory = /^(.*\/)index\.htm[^/]*$/s.exec(normal)?.[1];
  return directory && `${directory}$`;
}

/**
 * The URL's path and query in normal form; none if it is no URL. A string that starts with `//` may be a path or a
 * link without its scheme, so it has two.
 */
export function normalPaths(url: string, mode: Mode): string[] {
  if (mode === "google") return [googlePath(url)];
  const readings =
    url[0] !== "/" ? [url] : url[1] === "/" ? [`http://h${url}`, `http:${url}`] : [`http://h${url}`];
  const paths: string[] = [];
  for (const reading of readings) {
    // `pathname + search` would lose a bare "?".
    const path = parseUrl(reading)?.href.replace(/^.*?\/\/[^/]*|#.*/g, "");
    if (path) paths.push(mode === "legacy" ? legacyPath(path) : rfcPath(path));
  }
  return paths;
}
