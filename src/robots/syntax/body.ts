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

/** The length of the UTF-8 character at this offset, or 0 if there is none (RFC 3629 §4). */
function characterLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] as number;
  const length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
  let least = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  let most = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  for (let next = 1; next < length; next++, least = 0x80, most = 0xbf) {
    const byte = bytes[at + next] ?? 0;
    if (byte < least || byte > most) return 0;
  }
  return length;
}

/** RFC 9309 §2.2.2: rules are octets, so a byte that is not UTF-8 is written as its own escape. */
export function contentToText(content: Content): string {
  if (typeof content === "string") return content;
  const text = decodeUtf8(content);
  if (!text.includes("\ufffd")) return text;
  const parts: string[] = [];
  let from = 0;
  for (let at = 0; at < content.length; ) {
    const length = characterLength(content, at);
    if (length === 0) {
      if (from < at) parts.push(decodeUtf8(content.subarray(from, at)));
      parts.push(`%${(content[at] as number).toString(16).toUpperCase()}`);
      from = at + 1;
    }
    at += length || 1;
  }
  return parts.join("") + decodeUtf8(content.subarray(from));
}
