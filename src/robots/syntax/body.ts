import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";

import { asBytes, type BodyInput, decodeUtf8, readText, sizeOf } from "../../base/text.js";
import { Code } from "./codes.js";

/** A file as text, or as octets of our own that are meant to be UTF-8. */
export type Content = string | Uint8Array;

/** The whole lines within the first `limit` bytes. */
export function readWithinLimit(body: BodyInput, limit: number): { content: Content; truncated: boolean } {
  const truncated = sizeOf(body) > limit;
  // One more character shows whether the limit falls at the end of a line.
  const bytes = typeof body === "string" ? undefined : asBytes(body, limit + 1);
  // Rules are indexed later, so bytes are copied: the caller may reuse its buffer.
  const isOctets = bytes && !getBOMEncoding(bytes)?.startsWith("utf-16");
  const content = isOctets ? new Uint8Array(bytes) : readText(body, limit + 1);
  if (!truncated) return { content, truncated };
  // RFC 9309 §2.5 allows the limit. Half a rule would mean something else, so a cut line is dropped.
  const lastLineEnd =
    typeof content === "string"
      ? Math.max(content.lastIndexOf("\n"), content.lastIndexOf("\r"))
      : Math.max(content.lastIndexOf(Code.LineFeed), content.lastIndexOf(Code.CarriageReturn));
  return { content: content.slice(0, lastLineEnd + 1), truncated };
}

/** RFC 9309 §2.2.2: rules are octets, so a byte that is not UTF-8 is written as its own escape. */
export function contentToText(content: Content): string {
  if (typeof content === "string") return content;
  const text = decodeUtf8(content);
  if (!text.includes("\ufffd")) return text;
  const octets = Array.from(content, (byte) => String.fromCharCode(byte)).join("");
  // RFC 3629 §4: a lead byte with as many continuation bytes as it calls for, or else a lone byte.
  return octets.replace(
    /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g,
    (found, at) => {
      const character = decodeUtf8(content.subarray(at, at + found.length));
      // An overlong form or a surrogate decodes to several U+FFFD.
      return found[1] && character[1] !== "\ufffd" ? character : escape(found);
    },
  );
}
