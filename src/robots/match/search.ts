import { decodeUtf8 } from "../../base/text.js";
import { Code } from "../syntax/codes.js";
import type { Rule } from "../syntax/groups.js";
import { Layout, lineOf, Marker, markerAt, NoRule, type RuleIndex, step, WORK_BUDGET } from "./rule-index.js";
import { scratch } from "./scratch.js";
import { findPieceStarts } from "./sieve.js";

function noteRule({ bytes, dialect }: RuleIndex, rule: number): void {
  const { best } = scratch;
  // 1996 draft §3.2.2: the first match wins. Otherwise the earlier line is reported among equals.
  const lead =
    best === NoRule.NoMatch ? 1 : dialect.firstMatch ? 0 : bytes.getInt32(rule) - bytes.getInt32(best);
  if ((lead || lineOf(bytes, best) - lineOf(bytes, rule)) > 0) scratch.best = rule;
}

/** A wildcard is kept with the leftmost position at which it was reached, since that one can match all the rest. */
function noteWildcard(state: number, at: number): void {
  const { wildcards, wildcardsEnd, sweepStart } = scratch;
  // Only the sweep of the wildcard before it in the pattern can have reached it already.
  let earlier = sweepStart;
  while (earlier < wildcardsEnd && wildcards[earlier] !== state) earlier += 2;
  scratch.work += (earlier - sweepStart) >> 1;
  if (earlier < wildcardsEnd) return;
  wildcards[wildcardsEnd] = state;
  wildcards[wildcardsEnd + 1] = at;
  scratch.wildcardsEnd += 2;
}

function noteFork(index: RuleIndex, state: number, at: number): void {
  const rule = step(index.bytes, index.root, state, Marker.End);
  if (rule !== 0) noteRule(index, rule);
  const wildcard = index.sieve && step(index.bytes, index.root, state, Marker.Wildcard);
  if (wildcard !== 0) noteWildcard(wildcard, at);
}

/** Follows `text[from..]` down the tree from a state, and notes the rules and wildcards on the way. */
function walk(index: RuleIndex, origin: number, text: string, from: number): void {
  const { bytes, root } = index;
  const end = text.length;
  let state = origin;
  let at = from;
  do {
    let expected = bytes.getUint8(state);
    // RFC 9309 §2.2.3: `$` matches the end of the path.
    let code = at < end ? text.charCodeAt(at) : Marker.Anchor;
    while (expected === code) {
      expected = bytes.getUint8(++state);
      code = ++at < end ? text.charCodeAt(at) : Marker.Anchor;
    }
    if (expected === Marker.End) {
      noteRule(index, state + 1);
      break;
    }
    if (expected === Marker.Wildcard) noteWildcard(state + 1, at);
    else if (expected >= Marker.Fork) noteFork(index, state, at);
    if (at > end) break;
    const marker = index.hasQueryMarkers ? markerAt(text, at) : 0;
    const afterMarker = marker && step(bytes, root, state, marker);
    state = step(bytes, root, state, code);
    at++;
    if (afterMarker !== 0) {
      // Another pattern may have a piece that ends inside this escape, as `?%` does.
      if (state !== 0) walk(index, state, text, at);
      state = afterMarker;
      if (code === Code.Percent) at += 2;
    }
  } while (state !== 0);
  scratch.work += (at - from) * 8;
}

/**
 * RFC 9309 §2.2.3: `*` matches any run of characters. Each wildcard sweeps the rest of the path once, for all the
 * rules that share it, so there is no backtracking.
 */
function sweepWildcards(index: RuleIndex, text: string): void {
  const { wildcards, pieceStarts } = scratch;
  const startCount = findPieceStarts(index, text, wildcards[1] as number, pieceStarts);
  for (let next = 0; next < scratch.wildcardsEnd; next += 2) {
    const state = wildcards[next] as number;
    const from = wildcards[next + 1] as number;
    scratch.sweepStart = scratch.wildcardsEnd;
    scratch.work += startCount;
    for (let candidate = 0; candidate < startCount; candidate++) {
      const at = pieceStarts[candidate] as number;
      if (at >= from) walk(index, state, text, at);
      if (scratch.work > WORK_BUDGET) return;
    }
  }
}

/** The offset of the rule that wins for the normal-form path `text[start..]`, or a `NoRule`. */
export function findRule(index: RuleIndex, text: string, start: number): number {
  if (index.root === 0) return NoRule.OverBudget;
  scratch.work = scratch.wildcardsEnd = scratch.sweepStart = 0;
  scratch.best = NoRule.NoMatch;
  // RFC 9309 §2.2.2: matching starts at the first octet of the path.
  walk(index, index.root, text, start);
  if (scratch.wildcardsEnd > 0) sweepWildcards(index, text);
  return scratch.work > WORK_BUDGET ? NoRule.OverBudget : scratch.best;
}

export function allows({ bytes }: RuleIndex, rule: number): boolean {
  return (bytes.getInt32(rule) & 1) === 1;
}

/** The rule that `findRule` returned for `text[start..]`, as the site wrote it. */
export function describeRule(index: RuleIndex, rule: number, text: string, start: number): Rule {
  const { bytes } = index;
  const spelling = ~bytes.getInt32(rule + 4);
  const pattern =
    spelling < 0
      ? text.slice(start, start + (bytes.getInt32(rule) >> 1))
      : decodeUtf8(
          new Uint8Array(
            bytes.buffer,
            bytes.byteOffset + spelling + Layout.HeaderSize,
            bytes.getInt32(spelling + 4),
          ),
        );
  return { type: allows(index, rule) ? "allow" : "disallow", pattern, line: lineOf(bytes, rule) };
}
