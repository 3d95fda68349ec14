import { invalidOption } from "../base/errors.js";
import { type Body, readText, sizeOf } from "../base/text.js";
import { parseUrl } from "../base/url.js";
import { findGroups, type Span } from "./groups.js";
import { MAX_TEXT_LENGTH } from "./limits.js";
import { Lines } from "./lines.js";
import { dialectOf } from "./modes.js";
import type { ParseOptions } from "./types.js";

/** A scanned file. */
export interface Source {
  readonly lines: Lines;
  readonly groups: readonly Span[];
  readonly truncated: boolean;
  readonly url: string | undefined;
  readonly origin: string | undefined;
}

/** The whole lines within the first `limit` bytes. */
export function readWithinLimit(body: Body, limit: number): { text: string; truncated: boolean } {
  const truncated = sizeOf(body) > limit;
  // One more character shows whether the limit falls at the end of a line.
  const text = readText(body, limit + 1);
  // RFC 9309 §2.5 allows the limit. Half a rule would mean something else, so a cut line is dropped.
  return {
    text: truncated ? text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1) : text,
    truncated,
  };
}

/** Checks the options, and scans the body as far as its limit. */
export function readSource(body: Body, options: ParseOptions = {}): Source {
  // robots-parser takes (url, body), and that call would allow everything here.
  if (typeof options === "string") invalidOption("options", "an object", options);
  const { mode = "rfc9309", url, maxBytes } = options;
  const dialect = dialectOf(mode);
  const address = url === undefined ? url : (parseUrl(url) ?? invalidOption("url", "a URL", url));
  if (maxBytes !== undefined && !(maxBytes > 0 && Math.floor(maxBytes) === maxBytes)) {
    invalidOption("maxBytes", "a positive integer", maxBytes);
  }
  const { text, truncated } = readWithinLimit(body, Math.min(maxBytes ?? dialect.maxBytes, MAX_TEXT_LENGTH));
  const lines = new Lines(text, dialect);
  return { lines, groups: findGroups(lines), truncated, url: address?.href, origin: address?.origin };
}
