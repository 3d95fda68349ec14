// Many callers check one URL of a site and no more. For them it is quicker to pick out the few rules that could
// match that path, from the file's bytes, than to index all. This only rules out; the usual search decides.

import { Code, endsLine, startsLetter } from "../syntax/codes.js";
import { isRule, Kind } from "../syntax/fields.js";
import type { Span } from "../syntax/groups.js";
import { type Lines, valueStart } from "../syntax/lines.js";
import { Tag } from "../syntax/scanner.js";
import { BYTE_CLASSES, isKeptEscape } from "./plain-bytes.js";
import { markerAt } from "./rule-index.js";
import { SHORT_PATH, scratch } from "./scratch.js";

/**
 * A search reads each byte of a rule at most once for each position in the path. So if the rules that get as far as
 * their first wildcard piece stay under this product, the full index stays within the work budget too, and the first
 * check and the thousandth agree.
 */
const MAX_BYTES_TIMES_PATH = 500_000;
/** Ends the path's head. No pattern in normal form holds this byte. */
const HEAD_END = 255;

/** Copies the path up to its first character that means something else in a pattern. */
function copyHead(path: string, start: number): DataView {
  const head = scratch.pathHead;
  let at = start;
  for (; at < path.length; at++) {
    const code = path.charCodeAt(at);
    if (!BYTE_CLASSES[code] && code !== Code.Percent) break;
    head.setUint8(at - start, code);
  }
  head.setUint8(at - start, HEAD_END);
  return head;
}

/** For each character of the path, those that follow it. Any of them follows a `*`. */
function findFollowers(path: string, start: number): Int32Array {
  const { followers } = scratch;
  for (let row = 0; row < 32; row++) followers[row] = 0;
  let present = 0;
  for (let at = start, previous: number = Code.Asterisk; at < path.length; at++) {
    const code = path.charCodeAt(at);
    // A pattern may have "/" or ":" in the place of this escape.
    if (code === Code.Percent && markerAt(path, at)) return followers.fill(-1);
    (followers[previous & 31] as number) |= 1 << code;
    present |= 1 << code;
    previous = code;
  }
  followers[Code.Asterisk & 31] = present;
  return followers;
}

function becomesEscape(view: DataView, at: number): boolean {
  return startsLetter(view.getUint8(at)) || isKeptEscape(view, at, true);
}

/** Compares the start of a pattern with the head. -1: they differ. Otherwise, where the comparison ended. */
function compareHead(view: DataView, start: number, head: DataView): number {
  let offset = 0;
  let difference = view.getInt32(start) ^ head.getInt32(0);
  while (difference === 0 && offset < SHORT_PATH) {
    offset += 4;
    difference = view.getInt32(start + offset) ^ head.getInt32(offset);
  }
  offset += Math.clz32(difference) >> 3;
  const at = start + offset;
  const code = view.getUint8(at);
  const inPath = head.getUint8(offset);
  // Inside an escape, other bytes may mean the same. So may "/" or ":" and an escape.
  if (view.getUint8(at - 1) === Code.Percent || view.getUint8(at - 2) === Code.Percent) return at;
  if (!BYTE_CLASSES[inPath])
    return BYTE_CLASSES[code] && code !== Code.Slash && code !== Code.Colon ? -1 : at;
  return BYTE_CLASSES[code] || becomesEscape(view, at) || (offset === 0 && endsLine(code)) ? -1 : at;
}

/** Tests the piece after the `*` at `star`. -1: the path lacks a pair of its characters. Otherwise, where it ends. */
function comparePiece(view: DataView, star: number, followers: Int32Array): number {
  for (let at = star + 1, previous: number = Code.Asterisk; ; at++) {
    const byte = view.getUint8(at);
    const isPlain = BYTE_CLASSES[byte] !== 0;
    if (!isPlain && !becomesEscape(view, at)) return at;
    if ((((followers[previous & 31] as number) >> (isPlain ? byte : Code.Percent)) & 1) === 0) return -1;
    if (!isPlain) return at;
    previous = byte;
  }
}

/** The lines of the rules that may match `path[start..]`, or `undefined` if too many may. */
export function findCandidates(
  lines: Lines,
  spans: readonly Span[],
  path: string,
  start: number,
): number[] | undefined {
  const { scanned, dialect } = lines;
  const { view, starts, tags } = scanned;
  const head = copyHead(path, start);
  const anyAllowMayMatch = dialect.indexAllowsDirectory && path.endsWith("/");
  const candidates: number[] = [];
  let followers: Int32Array | undefined;
  let promisingBytes = 0;
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) {
      const kind = (tags[index] as number) & Tag.KindMask;
      if (!isRule(kind)) continue;
      let at = anyAllowMayMatch && kind === Kind.Allow ? -1 : valueStart(scanned, index);
      if (at >= 0) {
        at = compareHead(view, at, head);
        if (at < 0) continue;
        if (view.getUint8(at) === Code.Asterisk) {
          followers ??= findFollowers(path, start);
          at = comparePiece(view, at, followers);
          if (at < 0) continue;
        }
      }
      promisingBytes += (starts[index + 1] as number) - (starts[index] as number);
      if (promisingBytes * (path.length - start) > MAX_BYTES_TIMES_PATH) return undefined;
      if (at >= 0 && followers) {
        while (at >= 0 && view.getUint8(at) === Code.Asterisk) at = comparePiece(view, at, followers);
        if (at < 0) continue;
      }
      candidates.push(index);
    }
  }
  return candidates;
}
