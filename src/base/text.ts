import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { invalidArgument } from "./errors.js";

export type Body = string | Uint8Array | ArrayBuffer;

/** A string is measured by its `length`, bytes by their count. */
export function sizeOf(body: Body): number {
  return typeof body === "string"
    ? body.length
    : (body?.byteLength ?? invalidArgument("The body", "text or bytes", body));
}

/** The first `limit` characters or bytes as text: UTF-8, or UTF-16 by its byte order mark. */
export function readText(body: Body, limit: number): string {
  // A bare slice would keep the whole of a huge string alive.
  if (typeof body === "string") return body.length > limit ? detach(body.slice(0, limit)) : body;
  const { buffer = body as ArrayBuffer, byteOffset } = body as Uint8Array;
  return legacyHookDecode(new Uint8Array(buffer, byteOffset, Math.min(limit, body.byteLength)));
}

/** An equal string that shares no memory with the text it was sliced from. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** A site's text, safe to show: control and direction characters escaped, and cut if it is long. */
export function printable(text: string, maxLength = 200): string {
  return (text.length > maxLength ? `${text.slice(0, maxLength)}…` : text).replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
