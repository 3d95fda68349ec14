import type { Rule } from "../robots/syntax/groups.js";

/** A `%` or `%X` that ends a literal piece of a pattern. */
export const PARTIAL_ESCAPE: RegExp = /%[\da-f]?(?:\*|$)/i;

/** A path that starts with `//` would also be read as a link, so it gets a host. */
export function asUrl(path: string): string {
  return path.startsWith("//") ? `https://example.com${path}` : path;
}

/** A path with dot segments or half an escape is another path once it is parsed, so it shows nothing about the rule. */
export function hasExample({ pattern }: Rule): boolean {
  return (
    /^[/*]/.test(pattern) &&
    !/^[^?]*\/(?:\.|%2e){1,2}(?:[/?]|\$$)/i.test(pattern) &&
    !PARTIAL_ESCAPE.test(pattern)
  );
}

/** A path that the pattern matches, with `filler` for each wildcard, spelt so that the URL parser keeps it. */
export function examplePath(pattern: string, filler: string): string {
  const path = pattern
    .replace(/^\*/, "/*")
    .replace(/\/(?:\.|%2e){1,2}$/i, "$&*")
    .replace(/\$$/, "")
    .replaceAll("*", filler)
    .replace(/[\0- \\]/g, encodeURIComponent);
  return asUrl(path);
}

/** What a crawler sends for this path. */
export function asSent(path: string): string {
  return path.toWellFormed().replace(/[^!-~]+/g, encodeURI);
}
