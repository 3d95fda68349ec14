// A prefix tree of patterns in one flat buffer. docs/architecture.md has a worked example.
//
//   buffer   = bucket* root (run | spelling)* sieve?
//   bucket   = run:i32                         the hash table of branches: the first run of a chain, or 0
//   run      = from:i32 next:i32 byte* End rule
//   rule     = score:i32 line:i32              length * 2 + allow; the line, or ~offset of a spelling
//   spelling = line:i32 length:i32 byte*       the pattern as written, if a matching path does not spell it out
//
// A state is the offset of the next expected byte. A run holds only the part of its pattern that no earlier pattern
// shares. It branches off at the state `from`, and `next` chains the runs of one bucket.

import { Code } from "../syntax/codes.js";
import type { Dialect } from "../syntax/modes.js";
import { scratch } from "./scratch.js";

/** Bytes of a run that are not characters. No pattern in normal form holds these codes. */
export enum Marker {
  End = 0,
  Wildcard = 10,
  Anchor = 13,
  /** `/` or `%2F`, and `:` or `%3A`, after a pattern's `?`. Only in the default mode. */
  QuerySlash = 1,
  QueryColon = 2,
  /** Added to a state's byte when a run that starts with a marker branches off there, or any run from an `End`. */
  Fork = 128,
  WithoutFork = 127,
}

export enum Layout {
  /** Runs and spellings start with two 32-bit numbers, and a rule is two. */
  HeaderSize = 8,
}

/** What a search gives instead of a rule's offset. */
export enum NoRule {
  NoMatch = 0,
  OverBudget = -1,
}

/** What one check, or the hash collisions of one build, may cost. A step in the tree counts 8, and a comparison 1. */
export const WORK_BUDGET = 12_000_000;

/** Nothing writes to an index once it is built. */
export interface RuleIndex {
  readonly bytes: DataView;
  /** The first state. The buckets before it take a power of two bytes. 0 if building went over the budget. */
  readonly root: number;
  /** The offset of the sieve, or 0 if no pattern has a wildcard. */
  readonly sieve: number;
  readonly hasQueryMarkers: boolean;
  readonly dialect: Dialect;
}

/** The marker for `/` or `:` in a query, or 0 for any other character (RFC 9309 §2.2.2, figure 4). */
export function queryMarker(code: number): number {
  return code === Code.Slash ? Marker.QuerySlash : code === Code.Colon ? Marker.QueryColon : 0;
}

/** The same for the two digits after a `%`: 2F or 3A. */
export function escapeMarker(high: number, low: number): number {
  return high === 0x32 && low === 0x46
    ? Marker.QuerySlash
    : high === 0x33 && low === 0x41
      ? Marker.QueryColon
      : 0;
}

/** The marker that the path's character or escape at this position would match in a query, or 0. */
export function markerAt(path: string, at: number): number {
  const code = at < path.length ? path.charCodeAt(at) : 0;
  const isEscape = code === Code.Percent && at + 2 < path.length;
  return isEscape ? escapeMarker(path.charCodeAt(at + 1), path.charCodeAt(at + 2)) : queryMarker(code);
}

export function bucketOf(root: number, state: number, code: number): number {
  return (Math.imul((state << 7) | code, 0x9e3779b1) >>> 8) & (root - 4);
}

/** The state after reading `code`, or 0 if no pattern goes on that way. */
export function step(bytes: DataView, root: number, state: number, code: number): number {
  if ((bytes.getUint8(state) & Marker.WithoutFork) === code) return state + 1;
  for (let run = bytes.getInt32(bucketOf(root, state, code)); run !== 0; run = bytes.getInt32(run + 4)) {
    if (
      bytes.getInt32(run) === state &&
      (bytes.getUint8(run + Layout.HeaderSize) & Marker.WithoutFork) === code
    )
      return run + (Layout.HeaderSize + 1);
    // A site can choose patterns that collide.
    scratch.work++;
  }
  return 0;
}

export function lineOf(bytes: DataView, rule: number): number {
  const line = bytes.getInt32(rule + 4);
  return line > 0 ? line : bytes.getInt32(~line);
}
