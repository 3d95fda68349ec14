import { PERCENT, QUESTION_MARK } from "./codes.js";
import {
  ANCHOR,
  END,
  FORK,
  foldedEscape,
  RULE_LINE,
  RULE_SPELLING,
  rootOf,
  STAR,
  step,
  type Trie,
} from "./trie.js";
import type { Rule } from "./types.js";

export const NO_MATCH = 0;
export const OVER_BUDGET = -1;

/** Triples of state, position and "past the pattern's ?" for each wildcard that the current check has reached. */
const reached: number[] = [];

function better(bytes: DataView, rule: number, best: number): number {
  if (!best) return rule;
  const lead = bytes.getInt32(rule) - bytes.getInt32(best);
  // Among equals the earlier line is reported, whichever was found first.
  return (lead || bytes.getInt32(best + RULE_LINE) - bytes.getInt32(rule + RULE_LINE)) > 0 ? rule : best;
}

/**
 * The offset of the rule that wins for the normal-form path `text[start..]`.
 *
 * Each wildcard is entered once, at its leftmost position, and then sweeps the rest of the path once for all the
 * rules that share it. So there is no backtracking, and `budget` bounds the characters read.
 */
export function findRule(trie: Trie, text: string, start: number, budget: number): number {
  const { bytes, mask, firstCodes, secondCodes, foldsQuery } = trie;
  const end = text.length;
  let best = NO_MATCH;
  let work = 0;
  let reachedCount = 0;
  let swept = 0;
  // RFC 9309 §2.2.2: matching starts at the first octet of the path.
  let origin = rootOf(mask);
  let from = start;
  let originInQuery = false;

  search: while (true) {
    let state = origin;
    let at = from;
    let inQuery = originInQuery;
    do {
      let expected = bytes.getUint8(state);
      // Most steps go straight along a run, with no fork and nothing to fold.
      while (
        SHORTCUTS &&
        at < end &&
        expected === text.charCodeAt(at) &&
        expected !== QUESTION_MARK &&
        expected !== PERCENT
      ) {
        expected = bytes.getUint8(++state);
        at++;
      }
      if (expected >= FORK || expected === END || expected === STAR) {
        const rule = SHORTCUTS && expected === STAR ? 0 : step(bytes, mask, state, END);
        if (rule) best = better(bytes, rule, best);
        const star = SHORTCUTS && expected === END ? 0 : step(bytes, mask, state, STAR);
        if (star && !bytes.getUint8(star)) {
          bytes.setUint8(star, 1);
          reached[reachedCount++] = star;
          reached[reachedCount++] = at;
          reached[reachedCount++] = inQuery ? 1 : 0;
        }
      }
      if (at > end) break;
      // RFC 9309 §2.2.3: `$` matches the end of the path.
      let code = at < end ? text.charCodeAt(at) : ANCHOR;
      if (code === QUESTION_MARK) inQuery = foldsQuery;
      else if (code === PERCENT && inQuery && foldedEscape(text, at)) {
        code = foldedEscape(text, at);
        at += 2;
      }
      at++;
      state = step(bytes, mask, state, code);
    } while (state);
    work += (at - from) * 8;

    // RFC 9309 §2.2.3: `*` matches any run of characters. Find the next place where a piece could follow one.
    from = swept ? from + 1 : end;
    for (;;) {
      if (work > budget) break search;
      for (; from < end; from++) {
        if (
          (firstCodes >> text.charCodeAt(from)) & 1 &&
          (from + 1 === end || (secondCodes >> text.charCodeAt(from + 1)) & 1)
        )
          continue search;
      }
      if (swept === reachedCount) break search;
      origin = (reached[swept++] as number) + 1;
      from = reached[swept++] as number;
      originInQuery = reached[swept++] === 1;
      work += end - from;
    }
  }

  for (let index = 0; index < reachedCount; index += 3) bytes.setUint8(reached[index] as number, 0);
  return work > budget ? OVER_BUDGET : best;
}

export function allows(trie: Trie, rule: number): boolean {
  return (trie.bytes.getInt32(rule) & 1) === 1;
}

/** The rule that `findRule` returned for `text[start..]`, as the site wrote it. */
export function describeRule(trie: Trie, rule: number, text: string, start: number): Rule {
  const { bytes, spellings } = trie;
  const spelling = bytes.getInt32(rule + RULE_SPELLING);
  return {
    type: allows(trie, rule) ? "allow" : "disallow",
    pattern:
      !SHORTCUTS || spelling < 0
        ? spellings.slice(~spelling, spellings.indexOf("\n", ~spelling))
        : text.slice(start, start + spelling),
    line: bytes.getInt32(rule + RULE_LINE),
  };
}
