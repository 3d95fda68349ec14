// Engines read a buffer several times faster than a string, so the scanner reads a one-byte copy of the text.

import { endsLine } from "../codes.js";
import type { Lines } from "../lines.js";

const SHARED_SIZE = 131_072;
/** Line feeds after the text, so that reading a key or a word never passes the end of the buffer. */
const PADDING = 16;
const NOT_ASCII = 127;

interface SharedBuffer {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly encoder: TextEncoder;
  /** The line table of the file that it holds: enough to know the file by, without keeping its text alive. */
  holder?: readonly number[];
}

let shared: SharedBuffer | undefined;

/**
 * The text with one byte for each character, and DEL for all that are not ASCII. A small file borrows a shared
 * buffer until another file is asked for.
 */
export function asciiCopy({ text, entryOfLine: entries }: Lines): DataView {
  if (!shared) {
    const bytes = new Uint8Array(SHARED_SIZE);
    shared = { bytes, view: new DataView(bytes.buffer), encoder: new TextEncoder(), holder: undefined };
  }
  if (shared.holder === entries) return shared.view;
  const { length } = text;
  const fits = length + PADDING <= SHARED_SIZE;
  const bytes = fits ? shared.bytes : new Uint8Array(length + PADDING);
  const view = fits ? shared.view : new DataView(bytes.buffer);
  if (fits) shared.holder = entries;
  const { read, written } = shared.encoder.encodeInto(text, bytes);
  if (read !== length || written !== length) {
    // Up to the first character that is not ASCII, the bytes are right already.
    let at = 0;
    while (at + 4 <= written && !(view.getInt32(at) & 0x80808080)) at += 4;
    for (; at < length; at++) bytes[at] = Math.min(text.charCodeAt(at), NOT_ASCII);
  }
  for (let at = length; at < length + PADDING; at += 4) view.setInt32(at, 0x0a0a0a0a);
  return view;
}

/** The offset of the next CR or LF. Tests four bytes at a time for one below 14. */
export function lineEnd(view: DataView, from: number): number {
  for (let at = from; ; ) {
    const low = (view.getInt32(at, true) - 0x0e0e0e0e) & 0x80808080;
    if (low === 0) at += 4;
    else {
      at += (31 - Math.clz32(low & -low)) >> 3;
      if (endsLine(view.getUint8(at))) return at;
      at++;
    }
  }
}
