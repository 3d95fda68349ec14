// A prefix tree of patterns in one flat buffer. A state is the offset of the next expected byte.
//
//   buffer  = bucket* run*              a hash table of branches, then one run for each rule
//   run     = from:i32 next:i32 byte* END rule
//   rule    = score:i32 line:i32 spelling:i32   a literal pattern's length, or ~offset into `spellings`
//
// A run holds only the part of its pattern that no earlier pattern shares. It branches off at state `from`,
// and `next` chains the runs of one bucket. A STAR is followed by one byte in which a check marks its visit.

import { COLON, SLASH } from "./codes.js";

// No pattern can hold these characters, so their codes serve as markers.
export const END = 0;
export const STAR = 10;
export const ANCHOR = 13;
/** Set on the byte of a state at which a rule ends, or a wildcard starts, in another run. */
export const FORK = 128;

export const RUN_HEADER = 8;
export const RULE_LINE = 4;
export const RULE_SPELLING = 8;
export const RULE_SIZE = 12;

export interface Trie {
  readonly bytes: DataView;
  /** The number of buckets, less one. */
  readonly mask: number;
  /** Bit `code % 32` is set for each character that stands first, or second, after a wildcard. */
  readonly firstCodes: number;
  readonly secondCodes: number;
  /** Whether, after a pattern's `?`, the escapes of `:` and `/` equal those characters. */
  readonly foldsQuery: boolean;
  /** The patterns that a matching path does not spell out, each ended by a line feed. */
  readonly spellings: string;
}

export function rootOf(mask: number): number {
  return (mask + 1) * 4;
}

export function bucketOf(mask: number, state: number, code: number): number {
  return ((Math.imul((state << 7) | code, 0x9e3779b1) >>> 10) & mask) * 4;
}

/** The state after reading `code`, or 0 if no pattern goes on that way. */
export function step(bytes: DataView, mask: number, state: number, code: number): number {
  if ((bytes.getUint8(state) & 127) === code) return state + 1;
  for (let run = bytes.getInt32(bucketOf(mask, state, code)); run; run = bytes.getInt32(run + 4)) {
    if (bytes.getInt32(run) === state && (bytes.getUint8(run + RUN_HEADER) & 127) === code) {
      return run + RUN_HEADER + 1;
    }
  }
  return 0;
}

/** The character that an escape at this offset stands for inside a query, or 0 (RFC 9309 §2.2.2, figure 4). */
export function foldedEscape(text: string, at: number): number {
  return text.startsWith("%2F", at) ? SLASH : text.startsWith("%3A", at) ? COLON : 0;
}
