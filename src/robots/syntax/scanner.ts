// Finds each line of a file and its kind. It works on bytes, which engines read several times faster than strings,
// and looks only at how a line starts. The few lines that leaves in doubt go to `readField`.

import { contentToText } from "./body.js";
import { Code, endsLine, isVisible, skipSpaces } from "./codes.js";
import { Kind, readField } from "./fields.js";
import type { Dialect } from "./modes.js";

/** The scanner reads ahead, so a buffer needs this many bytes after the file. */
export const PADDING = 32;

/** A line's tag holds its kind in the low bits. Above them is how far into the line its value starts, or 0. */
export enum Tag {
  KindBits = 3,
  KindMask = 7,
  MaxValueOffset = 31,
}

/** A file's bytes and its table of lines. */
export interface ScannedFile {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Where each line starts, and then where the file ends. */
  starts: Int32Array;
  tags: Uint8Array;
  lineCount: number;
  agentLines: number[];
}

/** Four letters as one big-endian word. */
enum Word {
  /** Setting these bits makes four letters lower case. */
  LowerCase = 0x20202020,
  Disa = 0x64697361,
  Diss = 0x64697373,
  Dias = 0x64696173,
  Llow = 0x6c6c6f77,
  Allo = 0x616c6c6f,
  User = 0x75736572,
  DashAge = 0x2d616765,
  ColonSpaceSlash = 0x3a202f,
  ByteOrderMark = 0xefbbbf,

  FourTabs = 0x09090909,
  Gent = 0x67656e74,
}

const FOUR_SPACES = 0x20202020;
/** Google cuts a line at a little more than this, so a longer one is read in full. */
const SHORT_LINE = 16_000;

export function createScannedFile(size: number): ScannedFile {
  const bytes = new Uint8Array(size);
  const starts = new Int32Array((size >> 5) + 2);
  const tags = new Uint8Array(starts.length);
  return { bytes, view: new DataView(bytes.buffer), starts, tags, lineCount: 0, agentLines: [] };
}

function growTable(file: ScannedFile): void {
  const starts = new Int32Array(file.starts.length * 2);
  const tags = new Uint8Array(starts.length);
  starts.set(file.starts);
  tags.set(file.tags);
  file.tags = tags;
  file.starts = starts;
}

/** The top bit of each of four bytes. The lowest that is set marks the first byte below 14, as CR and LF are. */
function controlBytes(view: DataView, at: number): number {
  const word = view.getInt32(at, true);
  return (word - 0x0e0e0e0e) & ~word & 0x80808080;
}

/** The offset of the next CR or LF. Sixteen bytes are tested at a time, as a loop's end is costly to predict. */
function findLineEnd(view: DataView, from: number): number {
  for (let at = from; ; ) {
    const first = controlBytes(view, at);
    const second = controlBytes(view, at + 4);
    const third = controlBytes(view, at + 8);
    const fourth = controlBytes(view, at + 12);
    if ((first | second | third | fourth) === 0) at += 16;
    else {
      const found = gather(first, second) | (gather(third, fourth) << 8);
      at += 31 - Math.clz32(found & -found);
      if (endsLine(view.getUint8(at))) return at;
      at++;
    }
  }
}

/** Moves the top bits of eight bytes together, into the lowest eight bits. */
function gather(first: number, second: number): number {
  return Math.imul((first >>> 4) | second, 0x204081) >>> 24;
}

/** HTML, which many sites serve in place of a robots.txt, is indented deeply. */
function skipIndent(view: DataView, from: number): number {
  let at = from;
  for (let word = view.getInt32(at); word === FOUR_SPACES || word === Word.FourTabs; word = view.getInt32(at))
    at += 4;
  return skipSpaces(view, at);
}

/** The tag of a line whose correctly spelt key ends at `keyEnd`, or 0 if no colon follows. */
function tagAfterKey(view: DataView, start: number, keyEnd: number, kind: Kind): number {
  if (view.getInt32(keyEnd) >> 8 === Word.ColonSpaceSlash && keyEnd - start < Tag.MaxValueOffset - 2)
    return ((keyEnd + 2 - start) << Tag.KindBits) | kind;
  const colon = view.getUint8(keyEnd) === Code.Colon ? keyEnd : skipSpaces(view, keyEnd);
  if (view.getUint8(colon) !== Code.Colon) return 0;
  const offset = skipSpaces(view, colon + 1) - start;
  return offset > Tag.MaxValueOffset ? kind : (offset << Tag.KindBits) | kind;
}

/** The tag of the line at `start`, whose first word is at `at`. 0 if only a full reading can tell. */
function tagAtAGlance(view: DataView, start: number, at: number): number {
  const head = view.getInt32(at) | Word.LowerCase;
  if (head === Word.Disa)
    return (view.getInt32(at + 4) | Word.LowerCase) === Word.Llow
      ? tagAfterKey(view, start, at + 8, Kind.Disallow)
      : 0;
  if (head === Word.User) {
    // The hyphen is compared as it is: a carriage return differs from it only in the bit for case.
    const isAgent =
      (view.getInt32(at + 4) | (Word.LowerCase >> 8)) === Word.DashAge &&
      (view.getInt32(at + 6) | Word.LowerCase) === Word.Gent;
    return isAgent ? tagAfterKey(view, start, at + 10, Kind.Agent) : 0;
  }
  if (head === Word.Allo)
    return (view.getInt32(at + 1) | Word.LowerCase) === Word.Llow
      ? tagAfterKey(view, start, at + 5, Kind.Allow)
      : 0;
  // Every spelling of those three keys starts with one of these five words.
  if (head === Word.Diss || head === Word.Dias) return 0;
  const first = view.getUint8(at);
  return isVisible(first) ? Kind.Other : endsLine(first) ? Kind.Blank : 0;
}

/** Fills in the table of lines for the first `length` bytes. */
export function scan(file: ScannedFile, length: number, dialect: Dialect): void {
  const { bytes, view } = file;
  for (let at = length; at < length + PADDING; at += 4) view.setInt32(at, 0x0a0a0a0a);
  const agentLines: number[] = [];
  let line = 0;
  for (let start = 0; start < length; line++) {
    let firstWord = start === 0 && view.getInt32(0) >>> 8 === Word.ByteOrderMark ? 3 : start;
    if (view.getUint8(firstWord) <= Code.Space) firstWord = skipIndent(view, firstWord);
    let tag = tagAtAGlance(view, start, firstWord);
    const end = tag === Kind.Blank ? firstWord : findLineEnd(view, firstWord);
    if (tag === 0 || (end - start > SHORT_LINE && tag !== Kind.Other))
      tag = readField(contentToText(bytes.subarray(start, end)), start === 0, dialect).kind;
    if ((tag & Tag.KindMask) === Kind.Agent) agentLines.push(line);
    if (line + 1 >= file.starts.length) growTable(file);
    file.starts[line] = start;
    file.tags[line] = tag;
    // RFC 9309 §2.2: a line ends in CR, LF or CRLF.
    start = end + (view.getUint16(end) === 0x0d0a ? 2 : 1);
  }
  file.starts[line] = length;
  file.lineCount = line;
  file.agentLines = agentLines;
}
