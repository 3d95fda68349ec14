import { ASTERISK, COLON, DOLLAR, HASH, PERCENT, QUESTION_MARK, SLASH } from "./codes.js";
import type { Dialect } from "./modes.js";
import {
  ANCHOR,
  bucketOf,
  END,
  FORK,
  foldedEscape,
  RULE_LINE,
  RULE_SIZE,
  RULE_SPELLING,
  RUN_HEADER,
  rootOf,
  STAR,
  step,
  type Trie,
} from "./trie.js";

const WORKSPACE_SIZE = 65_536;
const MANY_RULES = 256;
const LAST_LINE = 2 ** 29;
// Allocating a buffer costs more than a small file takes to index, so builders take turns with this one.
let workspace: DataView | undefined;
let emptyTrie: Trie | undefined;

function sharedWorkspace(): DataView {
  workspace ??= new DataView(new ArrayBuffer(WORKSPACE_SIZE));
  return workspace;
}

function mayBeFolded(code: number): boolean {
  return code === PERCENT || code === SLASH || code === COLON;
}

/** Builds one trie. Finish it before starting another. */
export class TrieBuilder {
  readonly #dialect: Dialect;
  readonly #mask: number;
  readonly #spellings: string[] = [];
  #spellingsLength = 0;
  #firstCodes = 0;
  #secondCodes = 0;
  #bytes: DataView = SHORTCUTS ? sharedWorkspace() : new DataView(new ArrayBuffer(0));
  #size = 0;

  constructor(dialect: Dialect, expectedRules: number) {
    this.#dialect = dialect;
    // A large file's buckets are most of a crawler's memory, and fewer of them cost it little time.
    this.#mask =
      -1 >>> Math.clz32((SHORTCUTS && expectedRules > MANY_RULES ? expectedRules >> 1 : expectedRules) | 1);
    const root = rootOf(this.#mask);
    const bytes = this.reserve(root);
    if (SHORTCUTS) for (let at = 0; at < root; at += 4) bytes.setInt32(at, 0);
    // Nearly all patterns start with "/". None holds a "#", so each branches off at one of these two.
    bytes.setUint8(root, SLASH);
    bytes.setUint8(root + 1, HASH);
    this.#size = root + 2;
  }

  /** Makes room for a run of this many bytes. */
  reserve(length: number): DataView {
    const needed = this.#size + length + RUN_HEADER + RULE_SIZE + 8;
    if (needed > this.#bytes.byteLength) {
      const larger = new Uint8Array(needed * 2);
      larger.set(new Uint8Array(this.#bytes.buffer));
      this.#bytes = new DataView(larger.buffer);
    }
    return this.#bytes;
  }

  /** Adds any normal-form pattern; `written` is the site's spelling of it. */
  add(pattern: string, line: number, allow: boolean, written: string): void {
    const { wildcards, foldsQuery } = this.#dialect;
    // RFC 9309 §2.2.2: the pattern with the most octets wins, its `*` and `$` counted.
    let rank = pattern.length;
    let last = pattern.length;
    let anchored = wildcards && pattern.charCodeAt(last - 1) === DOLLAR;
    if (anchored) last--;
    for (; wildcards && last > 0 && pattern.charCodeAt(last - 1) === ASTERISK; last--) anchored = false;

    // The pattern is spelt in the trie's own codes where its run will stand.
    const bytes = this.reserve(2 * rank);
    const start = this.#size + RUN_HEADER;
    let end = start;
    let inQuery = false;
    for (let at = 0; at < last; at++) {
      let code = pattern.charCodeAt(at);
      if (code === ASTERISK && wildcards) {
        if (pattern.charCodeAt(at + 1) === ASTERISK) continue;
        this.#notePiece(
          pattern.charCodeAt(at + 1),
          at + 2 < last ? pattern.charCodeAt(at + 2) : ASTERISK,
          inQuery,
        );
        bytes.setUint8(end++, STAR);
        code = 0;
      } else if (code === QUESTION_MARK) inQuery = foldsQuery;
      else if (inQuery && mayBeFolded(code)) {
        // Either spelling ranks as the escape, which is how figure 4 compares it.
        if (code !== PERCENT) rank += 2;
        else if (foldedEscape(pattern, at)) {
          code = foldedEscape(pattern, at);
          at += 2;
        }
      }
      bytes.setUint8(end++, code);
    }
    if (anchored) bytes.setUint8(end++, ANCHOR);
    // A literal pattern is a prefix of any path that it matches, so it need not be kept a second time.
    const isLiteral = SHORTCUTS && pattern === written && end - start === rank && !/[*$%]/.test(pattern);
    const spelling = isLiteral ? last : ~this.#spellingsLength;
    if (this.setRule(this.insertRun(bytes, start, end), rank, line, allow, spelling) && spelling < 0) {
      this.#spellings.push(written);
      this.#spellingsLength += written.length + 1;
    }
  }

  /** Follows the tree as far as it shares these codes, and writes the rest as a run. Returns the rule's offset. */
  insertRun(source: DataView, start: number, end: number): number {
    const bytes = this.#bytes;
    const mask = this.#mask;
    let state = rootOf(mask);
    let at = start;
    let code: number;
    for (; ; at++) {
      code = at < end ? source.getUint8(at) : END;
      const next = step(bytes, mask, state, code);
      if (!next) break;
      if (at === end) return next;
      state = next;
      if (code === STAR) {
        state++;
        at++;
      }
    }
    if (code === END || code === STAR) bytes.setUint8(state, bytes.getUint8(state) | FORK);
    const run = this.#size;
    const bucket = bucketOf(mask, state, code);
    bytes.setInt32(run, state);
    bytes.setInt32(run + 4, bytes.getInt32(bucket));
    bytes.setInt32(bucket, run);
    const rule = run + RUN_HEADER + end - at + 1;
    for (let to = run + RUN_HEADER; at < end; at += 4, to += 4) bytes.setInt32(to, source.getInt32(at));
    bytes.setUint8(rule - 1, END);
    bytes.setInt32(rule, 0);
    this.#size = rule + RULE_SIZE;
    return rule;
  }

  /** False if a rule with the same pattern already wins. */
  setRule(rule: number, rank: number, line: number, allow: boolean, spelling: number): boolean {
    const bytes = this.#bytes;
    // RFC 9309 §2.2.2: on equal length, allow wins. 1996 draft §3.2.2: the first match wins.
    const score = (this.#dialect.firstMatch ? LAST_LINE - line : rank) * 2 + (allow ? 1 : 0);
    if (bytes.getInt32(rule) >= score) return false;
    bytes.setInt32(rule, score);
    bytes.setInt32(rule + RULE_LINE, line);
    bytes.setInt32(rule + RULE_SPELLING, spelling);
    return true;
  }

  /** Notes the first two characters after a wildcard, so that a check can skip other positions. */
  #notePiece(first: number, second: number, inQuery: boolean): void {
    const mayFold =
      (inQuery && mayBeFolded(first)) || ((inQuery || first === QUESTION_MARK) && mayBeFolded(second));
    this.#firstCodes |= mayFold ? -1 : 1 << first;
    this.#secondCodes |= mayFold || second === ASTERISK ? -1 : 1 << second;
  }

  /** With `keep`, the trie gets memory of its own; otherwise it lasts until the next builder starts. */
  finish(keep: boolean): Trie {
    // Many sites forbid nothing, and one trie serves them all.
    const isEmpty = SHORTCUTS && keep && this.#size === rootOf(this.#mask) + 2;
    if (isEmpty && emptyTrie) return emptyTrie;
    const trie = {
      bytes: SHORTCUTS && !keep ? this.#bytes : new DataView(this.#bytes.buffer.slice(0, this.#size)),
      mask: this.#mask,
      firstCodes: this.#firstCodes,
      secondCodes: this.#secondCodes,
      foldsQuery: this.#dialect.foldsQuery,
      // Joining two or more strings copies them, so the file's text can be freed.
      spellings: [...this.#spellings, ""].join("\n"),
    };
    if (isEmpty) emptyTrie = trie;
    return trie;
  }
}
