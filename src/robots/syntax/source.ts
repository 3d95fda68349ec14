import { invalidOption } from "../../base/errors.js";
import { integerOption, knownOptions } from "../../base/options.js";
import type { BodyInput } from "../../base/text.js";
import { parseUrl } from "../../base/url.js";
import { type Content, readWithinLimit } from "./body.js";
import { findGroups, type Span } from "./groups.js";
import { Lines } from "./lines.js";
import { type Dialect, dialectOf, type Mode } from "./modes.js";

/** The most that is read, whatever `maxBytes` says. Its UTF-8 stays well within 32-bit offsets. */
const MAX_CONTENT_LENGTH = 268_435_456;

export interface ParseOptions {
  /** @default "rfc9309" */
  mode?: Mode | undefined;
  /** The file's address before any redirect. With it, checking another site's URL throws. */
  url?: string | URL | undefined;
  /** Lines past this point are ignored (RFC 9309 §2.5). @default 2097152, or 512000 in `google` mode */
  maxBytes?: number | undefined;
}

/** A scanned file. */
export interface Source {
  readonly lines: Lines;
  readonly groups: readonly Span[];
  readonly truncated: boolean;
  readonly url: string | undefined;
  readonly origin: string | undefined;
}

/** Scans content to which the size limit has been applied. */
export function scanSource(content: Content, dialect: Dialect, truncated = false, address?: URL): Source {
  const lines = new Lines(content, dialect);
  return { lines, groups: findGroups(lines), truncated, url: address?.href, origin: address?.origin };
}

/** Checks the caller's options, and scans the body as far as its limit. */
export function readSource(body: BodyInput, options?: ParseOptions | null): Source {
  const { mode = "rfc9309", url, maxBytes } = knownOptions(options, ["mode", "url", "maxBytes"]);
  const dialect = dialectOf(mode);
  const address = url === undefined ? url : (parseUrl(url) ?? invalidOption("url", "a URL", url));
  const limit = maxBytes ?? dialect.maxBytes;
  if (limit !== Number.POSITIVE_INFINITY) integerOption("maxBytes", limit, 1);
  const { content, truncated } = readWithinLimit(body, Math.min(limit, MAX_CONTENT_LENGTH));
  return scanSource(content, dialect, truncated, address);
}
