import { compile } from "../compile.js";
import type { Selection } from "../selection.js";
import type { Source } from "../source.js";
import type { Trie } from "../trie.js";
import { findCandidates } from "./candidates.js";

/** If checking a path this short costs a hundredth of the budget, the full index would have stayed within it too. */
const SHORT_PATH = 128;

/** What an agent's rules are built from, until they are indexed. */
export interface Pending {
  readonly scanned: Source;
  readonly selection: Selection;
  asked?: true;
}

let noRules: Trie | undefined;

/** Many callers ask once. So the first check gets a passing trie of only the rules that may match its path. */
export function firstTrie(pending: Pending, path: string, start: number): Trie | undefined {
  if (pending.asked || path.length - start > SHORT_PATH) return undefined;
  pending.asked = true;
  const { lines } = pending.scanned;
  const candidates = findCandidates(lines, pending.selection.spans, path, start);
  if (candidates?.length !== 0) return candidates && compile(lines, candidates, false);
  noRules ??= compile(lines, candidates, true);
  return noRules;
}
