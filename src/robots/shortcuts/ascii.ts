// Engines read a buffer several times faster than a string, so the scanner reads a one-byte copy of the text.

import { endsLine, isBlank } from "../codes.js";
import type { Lines } from "../lines.js";

const SHARED_SIZE = 131_072;
/** Line feeds after the text, so that reading ahead never passes the end of the buffer. */
const PADDING = 32;
const NOT_ASCII = 127;

interface Memory {
  readonly bytes: Uint8Array;
  readonly view: DataView;
}

let encoder: TextEncoder | undefined;
let shared: Memory | undefined;
/** The line table of the file in the shared buffer: enough to know the file by, without keeping its text alive. */
let holder: readonly number[] | undefined;
/** One large file's copy at most, and not for longer than the file. */
let latestLarge: WeakMap<Lines, DataView> | undefined;

function allocate(size: number): Memory {
  const bytes = new Uint8Array(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

/** Turns the UTF-8 at the start of the buffer into one byte for each UTF-16 unit. */
function narrow(view: DataView, written: number): void {
  for (let from = 0, to = 0; from < written; ) {
    const word = from + 4 <= written ? view.getInt32(from) : -1;
    if ((word & 0x80808080) === 0) {
      view.setInt32(to, word);
      from += 4;
      to += 4;
      continue;
    }
    const byte = view.getUint8(from++);
    if (byte < 0x80 || byte >= 0xc0) view.setUint8(to++, Math.min(byte, NOT_ASCII));
    // Four bytes stand for a surrogate pair.
    if (byte >= 0xf0) {
      view.setUint8(to++, NOT_ASCII);
      from++;
    }
  }
}

function write(text: string, { bytes, view }: Memory): DataView {
  const { length } = text;
  encoder ??= new TextEncoder();
  const { read, written } = encoder.encodeInto(text, bytes);
  if (written !== read) narrow(view, written);
  // The UTF-8 may not have fitted.
  for (let at = read; at < length; at++) bytes[at] = Math.min(text.charCodeAt(at), NOT_ASCII);
  for (let at = length; at < length + PADDING; at += 4) view.setInt32(at, 0x0a0a0a0a);
  return view;
}

/**
 * The text with one byte for each character, and DEL for all that are not ASCII. A small file borrows a shared
 * buffer until another is asked for.
 */
export function asciiCopy(lines: Lines): DataView {
  const { text, entryOfLine } = lines;
  if (text.length + PADDING > SHARED_SIZE) {
    const view = latestLarge?.get(lines) ?? write(text, allocate(text.length + PADDING));
    latestLarge = new WeakMap([[lines, view]]);
    return view;
  }
  shared ??= allocate(SHARED_SIZE);
  if (holder === entryOfLine) return shared.view;
  holder = entryOfLine;
  return write(text, shared);
}

export function dropLargeCopy(): void {
  latestLarge = undefined;
}

/** A bit for each of these four bytes. The lowest that is set marks the first byte below 14. */
function lowBytes(view: DataView, at: number): number {
  return Math.imul((view.getInt32(at, true) - 0x0e0e0e0e) & 0x80808080, 0x204081) >>> 28;
}

/** The offset of the next CR or LF. Sixteen bytes are tested at a time, as a loop's end is costly to predict. */
export function lineEnd(view: DataView, from: number): number {
  for (let at = from; ; ) {
    const low =
      lowBytes(view, at) |
      (lowBytes(view, at + 4) << 4) |
      (lowBytes(view, at + 8) << 8) |
      (lowBytes(view, at + 12) << 12);
    if (low === 0) at += 16;
    else {
      at += 31 - Math.clz32(low & -low);
      if (endsLine(view.getUint8(at))) return at;
      at++;
    }
  }
}

/** The offset of the next character that is neither a space nor a tab. */
export function skipBlanks(view: DataView, from: number): number {
  let at = from;
  while (isBlank(view.getUint8(at))) at++;
  return at;
}
