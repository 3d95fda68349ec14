import { ASTERISK, COLON, DOLLAR, HASH, QUESTION_MARK, SLASH } from "./codes.js";
import type { Dialect } from "./modes.js";
import { foldedEscape } from "./query-escapes.js";
import { keepBytes, sharedWorkspace } from "./shortcuts/buffers.js";
import { addPiece } from "./sieve.js";
import {
  ANCHOR,
  bucketOf,
  END,
  FORK,
  RULE_SIZE,
  RUN_HEADER,
  SIEVE_SIZE,
  SPELLING_SIZE,
  STAR,
  step,
  type Trie,
} from "./trie.js";

const MANY_RULES = 256;
let emptyTrie: Trie | undefined;

/** Builds one trie. Finish it before starting another. */
export class TrieBuilder {
  readonly #dialect: Dialect;
  readonly #root: number;
  readonly #spellings: string[] = [];
  #spellingsLength = 0;
  #sieve = 0;
  #bytes: DataView = SHORTCUTS ? sharedWorkspace() : new DataView(new ArrayBuffer(0));
  #size = 0;

  constructor(dialect: Dialect, expectedRules: number) {
    this.#dialect = dialect;
    // A large file's buckets are most of a crawler's memory, and fewer of them cost it little time.
    const buckets = SHORTCUTS && expectedRules > MANY_RULES ? expectedRules >> 1 : expectedRules;
    this.#root = 4 << (32 - Math.clz32(buckets | 1));
    this.#allocate(this.#root + 2);
    // Nearly all patterns start with "/". None holds a "#", so each branches off at one of these two.
    this.#bytes.setUint16(this.#root, (SLASH << 8) | HASH);
  }

  /** Makes room for a run of this many bytes, its spelling, and a word read or written past its end. */
  reserve(length: number): DataView {
    const needed = this.#size + length + (RUN_HEADER + RULE_SIZE + SPELLING_SIZE + 8);
    if (needed > this.#bytes.byteLength) {
      const larger = new Uint8Array(needed * 2);
      larger.set(new Uint8Array(this.#bytes.buffer));
      this.#bytes = new DataView(larger.buffer);
    }
    return this.#bytes;
  }

  /** The offset of this many new bytes. They are zero, as a buffer of one's own is until the first pattern is spelt. */
  #allocate(length: number): number {
    const bytes = this.reserve(length);
    if (SHORTCUTS) for (let at = 0; at < length; at += 4) bytes.setInt32(this.#size + at, 0);
    this.#size += length;
    return this.#size - length;
  }

  /** Adds any normal-form pattern; `written` is the site's spelling of it. */
  addRule(pattern: string, line: number, allow: boolean, written: string): void {
    const { wildcards, foldsQuery } = this.#dialect;
    // RFC 9309 §2.2.2: the pattern with the most octets wins, its `*` and `$` counted.
    let rank = pattern.length;
    let last = pattern.length;
    let anchored = wildcards && pattern.charCodeAt(last - 1) === DOLLAR;
    if (anchored) last--;
    for (; wildcards && last > 0 && pattern.charCodeAt(last - 1) === ASTERISK; last--) anchored = false;

    if (!SHORTCUTS || (!this.#sieve && pattern.slice(0, last).includes("*")))
      this.#sieve ||= this.#allocate(SIEVE_SIZE);
    // The pattern is spelt in the trie's own codes where its run will stand.
    const bytes = this.reserve(2 * rank);
    const start = this.#size + RUN_HEADER;
    let end = start;
    let inQuery = false;
    for (let at = 0; at < last; at++) {
      let code = pattern.charCodeAt(at);
      if (code === ASTERISK && wildcards) {
        if (pattern.charCodeAt(at + 1) === ASTERISK) continue;
        addPiece(bytes, this.#sieve, pattern, at + 1, last);
        bytes.setUint8(end++, STAR);
        code = 0;
      } else if (code === QUESTION_MARK) inQuery = foldsQuery;
      else if (inQuery) {
        const folded = foldedEscape(pattern, at);
        // Either spelling ranks as the escape, which is how figure 4 compares it.
        if (code === SLASH || code === COLON) rank += 2;
        else if (folded) {
          code = folded;
          at += 2;
        }
      }
      bytes.setUint8(end++, code);
    }
    if (anchored) bytes.setUint8(end++, ANCHOR);
    const rule = this.insertRun(bytes, start, end);
    if (!this.setRule(rule, rank, line, allow)) return;
    // A literal pattern is a prefix of any path that it matches, so it need not be kept a second time.
    if (SHORTCUTS && pattern === written && end - start === rank && !/[*$%]/.test(pattern)) return;
    const spelling = this.#size;
    this.#size += SPELLING_SIZE;
    bytes.setInt32(rule + 4, ~spelling);
    bytes.setInt32(spelling, line);
    bytes.setInt32(spelling + 4, this.#spellingsLength);
    this.#spellings.push(written);
    this.#spellingsLength += written.length + 1;
  }

  /** Follows the tree as far as it shares these codes, and writes the rest as a run. Returns the rule's offset. */
  insertRun(source: DataView, start: number, end: number): number {
    const bytes = this.#bytes;
    const root = this.#root;
    let state = root;
    let at = start;
    let code: number;
    for (; ; at++) {
      if (SHORTCUTS)
        while (at + 4 <= end && (bytes.getInt32(state) & 0x7f7f7f7f) === source.getInt32(at)) {
          state += 4;
          at += 4;
        }
      code = at < end ? source.getUint8(at) : END;
      const next = step(bytes, root, state, code);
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
    const bucket = bucketOf(root, state, code);
    bytes.setInt32(run, state);
    bytes.setInt32(run + 4, bytes.getInt32(bucket));
    bytes.setInt32(bucket, run);
    const rule = run + (RUN_HEADER + 1) + end - at;
    for (let to = run + RUN_HEADER; at < end; at += 4, to += 4) bytes.setInt32(to, source.getInt32(at));
    bytes.setUint8(rule - 1, END);
    bytes.setInt32(rule, 0);
    this.#size = rule + RULE_SIZE;
    return rule;
  }

  /** False if a rule with the same pattern already wins. */
  setRule(rule: number, rank: number, line: number, allow: boolean): boolean {
    const bytes = this.#bytes;
    const held = bytes.getInt32(rule);
    // RFC 9309 §2.2.2: on equal length, allow wins. 1996 draft §3.2.2: the first match wins.
    const score = rank * 2 + (allow ? 1 : 0);
    if (held >= score || (held && this.#dialect.firstMatch)) return false;
    bytes.setInt32(rule, score);
    bytes.setInt32(rule + 4, line);
    return true;
  }

  /** With `keep`, the trie gets memory of its own; otherwise it lasts until the next builder starts. */
  finish(keep: boolean): Trie {
    // Many sites forbid nothing, and one trie serves them all.
    const isEmpty = SHORTCUTS && keep && this.#size === this.#root + 2;
    if (isEmpty && emptyTrie) return emptyTrie;
    const trie = {
      bytes: SHORTCUTS && keep ? keepBytes(this.#bytes.buffer, this.#size) : this.#bytes,
      root: this.#root,
      sieve: this.#sieve,
      dialect: this.#dialect,
      // Joining two or more strings copies them, so the file's text can be freed.
      spellings: [...this.#spellings, ""].join("\n"),
    };
    if (isEmpty) emptyTrie = trie;
    return trie;
  }
}
