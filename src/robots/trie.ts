// A prefix tree of patterns in one flat buffer. A state is the offset of the next expected byte.
//
//   buffer   = bucket* (run | spelling | sieve)*   a hash table of branches, then one run for each rule
//   run      = from:i32 next:i32 byte* END rule
//   rule     = score:i32 line:i32                  rank * 2 + allow; the line, or ~offset of a spelling
//   spelling = line:i32 offset:i32                 into `spellings`, for a pattern that is not literal
//
// A run holds only the part of its pattern that no earlier pattern shares. It branches off at state `from`,
// and `next` chains the runs of one bucket. A STAR is followed by one byte in which a check marks its visit.

import type { Dialect } from "./modes.js";

// No pattern can hold these characters, so their codes serve as markers.
export const END = 0;
export const STAR = 10;
export const ANCHOR = 13;
/** Set on the byte of a state at which a rule ends, or a wildcard starts, in another run. */
export const FORK = 128;

export const RUN_HEADER = 8;
export const RULE_SIZE = 8;
export const SPELLING_SIZE = 8;
export const SIEVE_SIZE = 132;
/** The sieve's entry for offsets past the end of a short piece, where any character will do. */
export const ANY_CODE = 128;

/** What a search gives instead of a rule's offset. */
export const NO_MATCH = 0;
export const OVER_BUDGET = -1;

export interface Trie {
  readonly bytes: DataView;
  /** The first state. The buckets before it take a power of two bytes. */
  readonly root: number;
  /** The offset of the sieve, which may be missing if no pattern has a wildcard. */
  readonly sieve: number;
  readonly dialect: Dialect;
  /** The patterns that a matching path does not spell out, each ended by a line feed. */
  readonly spellings: string;
}

export function bucketOf(root: number, state: number, code: number): number {
  return (Math.imul((state << 7) | code, 0x9e3779b1) >>> 8) & (root - 4);
}

/** The state after reading `code`, or 0 if no pattern goes on that way. */
export function step(bytes: DataView, root: number, state: number, code: number): number {
  if ((bytes.getUint8(state) & 127) === code) return state + 1;
  for (let run = bytes.getInt32(bucketOf(root, state, code)); run; run = bytes.getInt32(run + 4)) {
    if (bytes.getInt32(run) === state && (bytes.getUint8(run + RUN_HEADER) & 127) === code) {
      return run + (RUN_HEADER + 1);
    }
  }
  return 0;
}

export function lineOf(bytes: DataView, rule: number): number {
  const line = bytes.getInt32(rule + 4);
  return SHORTCUTS && line > 0 ? line : bytes.getInt32(~line);
}
