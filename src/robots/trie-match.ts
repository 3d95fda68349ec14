import { PERCENT, QUESTION_MARK } from "./codes.js";
import { foldedEscape } from "./query-escapes.js";
import { nextPiece } from "./sieve.js";
import { ANCHOR, END, FORK, lineOf, NO_MATCH, OVER_BUDGET, STAR, step, type Trie } from "./trie.js";
import type { Rule } from "./types.js";

/** For each wildcard that the current check has reached: its state, then its position times 2, plus 1 in a query. */
const reached: number[] = [];

function better({ bytes, dialect }: Trie, rule: number, best: number): number {
  if (!best) return rule;
  // 1996 draft §3.2.2: the first match wins. Otherwise the earlier line is reported among equals.
  const lead = dialect.firstMatch ? 0 : bytes.getInt32(rule) - bytes.getInt32(best);
  return (lead || lineOf(bytes, best) - lineOf(bytes, rule)) > 0 ? rule : best;
}

/**
 * The offset of the rule that wins for the normal-form path `text[start..]`.
 *
 * Each wildcard is entered once, at its leftmost position, and then sweeps the rest of the path once for all the
 * rules that share it. So there is no backtracking, and `budget` bounds the characters read.
 */
export function findRule(trie: Trie, text: string, start: number, budget: number): number {
  const { bytes, root } = trie;
  const end = text.length;
  let best = NO_MATCH;
  let work = 0;
  let reachedCount = 0;
  let swept = 0;
  // RFC 9309 §2.2.2: matching starts at the first octet of the path.
  let origin = root;
  let from = start;
  let originInQuery = 0;

  search: while (true) {
    let state = origin;
    let at = from;
    let inQuery = originInQuery;
    do {
      let expected = bytes.getUint8(state);
      // RFC 9309 §2.2.3: `$` matches the end of the path.
      let code = at < end ? text.charCodeAt(at) : ANCHOR;
      // Most steps go straight along a run, with no fork and nothing to fold.
      if (SHORTCUTS)
        while (expected === code && code !== QUESTION_MARK && code !== PERCENT) {
          expected = bytes.getUint8(++state);
          code = ++at < end ? text.charCodeAt(at) : ANCHOR;
        }
      if (expected >= FORK || expected === END || expected === STAR) {
        const rule = SHORTCUTS && expected === STAR ? 0 : step(bytes, root, state, END);
        if (rule) best = better(trie, rule, best);
        const star = SHORTCUTS && expected === END ? 0 : step(bytes, root, state, STAR);
        if (star && !bytes.getUint8(star)) {
          bytes.setUint8(star, 1);
          reached[reachedCount++] = star;
          reached[reachedCount++] = at * 2 + inQuery;
        }
      }
      if (at > end) break;
      const folded = code === PERCENT && inQuery ? foldedEscape(text, at) : 0;
      if (code === QUESTION_MARK) inQuery = trie.dialect.foldsQuery ? 1 : 0;
      at += folded ? 3 : 1;
      state = step(bytes, root, state, folded || code);
    } while (state);
    work += (at - from) * 8;

    // RFC 9309 §2.2.3: `*` matches any run of characters. Find the next place where a piece could follow one.
    from = swept ? from + 1 : end;
    for (;;) {
      if (work > budget) break search;
      if (from < end) from = nextPiece(bytes, trie.sieve, text, from);
      if (from < end) continue search;
      if (swept === reachedCount) break search;
      origin = (reached[swept++] as number) + 1;
      originInQuery = (reached[swept] as number) & 1;
      from = (reached[swept++] as number) >> 1;
      work += end - from;
    }
  }

  for (let index = 0; index < reachedCount; index += 2) bytes.setUint8(reached[index] as number, 0);
  return work > budget ? OVER_BUDGET : best;
}

export function allows(trie: Trie, rule: number): boolean {
  return (trie.bytes.getInt32(rule) & 1) > 0;
}

/** The rule that `findRule` returned for `text[start..]`, as the site wrote it. */
export function describeRule(trie: Trie, rule: number, text: string, start: number): Rule {
  const { bytes, spellings } = trie;
  const spelling = ~bytes.getInt32(rule + 4);
  const from = SHORTCUTS && spelling < 0 ? -1 : bytes.getInt32(spelling + 4);
  return {
    type: allows(trie, rule) ? "allow" : "disallow",
    // A literal pattern is the start of the path, and its rank is its length.
    pattern:
      SHORTCUTS && from < 0
        ? text.slice(start, start + (bytes.getInt32(rule) >> 1))
        : spellings.slice(from, spellings.indexOf("\n", from)),
    line: lineOf(bytes, rule),
  };
}
