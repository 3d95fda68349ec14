import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { invalidArgument } from "./errors.js";

/** A file or a page, as text or bytes. */
export type BodyInput = string | Uint8Array | ArrayBuffer;

/** How much of a page is read: well below the longest string that engines can hold. */
export const MAX_PAGE_SIZE = 134_217_728;

export const encoder: {
  encode(text: string): Uint8Array<ArrayBuffer>;
  encodeInto(text: string, bytes: Uint8Array): { read: number; written: number };
} = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A string is measured by its `length`, bytes by their count. */
export function sizeOf(body: BodyInput): number {
  if (typeof body === "string") return body.length;
  return body?.byteLength ?? invalidArgument("The body", "text or bytes", body);
}

/** A view of the first `limit` bytes. */
export function asBytes(body: Uint8Array | ArrayBuffer, limit: number): Uint8Array {
  if (body instanceof Uint8Array && body.length <= limit) return body;
  const { buffer = body as ArrayBuffer, byteOffset } = body as Uint8Array;
  return new Uint8Array(buffer, byteOffset, Math.min(limit, body.byteLength));
}

/** The first `limit` characters or bytes as text: by their byte order mark, or else in `encoding`. */
export function readText(body: BodyInput, limit: number, encoding = "utf-8"): string {
  // A bare slice would keep the whole of a huge string alive.
  if (typeof body === "string") return body.length > limit ? detach(body.slice(0, limit)) : body;
  const bytes = asBytes(body, limit);
  return new TextDecoder(getBOMEncoding(bytes) ?? encoding).decode(bytes);
}

/** For a part of a file, where U+FEFF is no byte order mark. */
export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** An equal string that shares no memory with the text it was sliced from. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** Control and direction characters, on which a terminal acts. */
export const UNPRINTABLE: RegExp = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** A site's text, safe to show: control and direction characters escaped, and cut if it is long. */
export function printable(text: string, maxLength = 200): string {
  if (text.length <= maxLength && !/[^ -~]/.test(text)) return text;
  return (text.length > maxLength ? `${text.slice(0, maxLength)}…` : text).replace(
    UNPRINTABLE,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
