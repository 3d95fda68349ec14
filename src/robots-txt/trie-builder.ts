import { ASTERISK, COLON, DOLLAR, HASH, PERCENT, QUESTION_MARK, SLASH } from "./codes.js";
import type { Dialect } from "./modes.js";
import {
  ANCHOR,
  bucketOf,
  END,
  FILTER_SIZE,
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
const LAST_LINE = 2 ** 29;
// Allocating a buffer costs more than a small file takes to index, so builders take turns with these.
let workspace: DataView | undefined;
let workspaceFilter: Uint8Array | undefined;

/** Builds one trie. Finish it before starting another. */
export class TrieBuilder {
  readonly #dialect: Dialect;
  readonly #mask: number;
  readonly #filter: Uint8Array;
  readonly #spellings: string[] = [];
  #spellingsLength = 0;
  #bytes: DataView;
  #size: number;
  #hasWildcard = false;

  constructor(dialect: Dialect, expectedRules: number) {
    workspace ??= new DataView(new ArrayBuffer(WORKSPACE_SIZE));
    workspaceFilter ??= new Uint8Array(FILTER_SIZE);
    this.#dialect = dialect;
    this.#bytes = workspace;
    this.#filter = workspaceFilter;
    this.#mask = (1 << (31 - Math.clz32(expectedRules | 1))) - 1;
    const root = rootOf(this.#mask);
    this.#size = 0;
    this.#reserve(root + 1);
    for (let at = 0; at < root; at += 4) this.#bytes.setInt32(at, 0);
    // No path or pattern holds a "#", so every pattern branches off the root.
    this.#bytes.setUint8(root, HASH);
    this.#size = root + 1;
  }

  #reserve(extra: number): void {
    const needed = this.#size + extra + FILTER_SIZE;
    if (needed <= this.#bytes.byteLength) return;
    const larger = new Uint8Array(needed * 2);
    larger.set(new Uint8Array(this.#bytes.buffer, 0, this.#size));
    this.#bytes = new DataView(larger.buffer);
  }

  /** Adds the normal-form pattern `text[start..end]`; `written` is the site's spelling, if that differs. */
  add(text: string, start: number, end: number, line: number, allow: boolean, written?: string): void {
    const { wildcards, foldsQuery, firstMatch } = this.#dialect;
    // RFC 9309 §2.2.2: the pattern with the most octets wins, its `*` and `$` counted.
    let rank = end - start;
    let last = end;
    let anchored = wildcards && text.charCodeAt(last - 1) === DOLLAR;
    if (anchored) last--;
    for (; wildcards && last > start && text.charCodeAt(last - 1) === ASTERISK; last--) anchored = false;
    let isLiteral = last === end;

    this.#reserve(RUN_HEADER + 2 * rank + 2 + RULE_SIZE);
    const bytes = this.#bytes;
    const mask = this.#mask;
    let size = this.#size;
    /** 0 once the pattern has left the tree and is being written as a new run. */
    let state = rootOf(mask);
    let inQuery = false;
    for (let at = start, code = -1; code !== END; at++) {
      if (at >= last) code = anchored && at === last ? ANCHOR : END;
      else {
        code = text.charCodeAt(at);
        if (code === ASTERISK && wildcards) {
          if (text.charCodeAt(at + 1) === ASTERISK) continue;
          this.#notePiece(text, at + 1, last, inQuery);
          code = STAR;
          isLiteral = false;
        } else if (code === QUESTION_MARK) inQuery = foldsQuery;
        else if (inQuery && (code === SLASH || code === COLON || (code === PERCENT && foldedEscape(text, at)))) {
          // Either spelling ranks as the escape, which is how figure 4 compares it.
          if (code === PERCENT) {
            code = foldedEscape(text, at);
            at += 2;
          } else rank += 2;
          isLiteral = false;
        }
      }
      if (state) {
        const next = step(bytes, mask, state, code);
        if (next) {
          state = code === STAR ? next + 1 : next;
          continue;
        }
        if (code === END || code === STAR) bytes.setUint8(state, bytes.getUint8(state) | FORK);
        const bucket = bucketOf(mask, state, code);
        bytes.setInt32(size, state, true);
        bytes.setInt32(size + 4, bytes.getInt32(bucket, true), true);
        bytes.setInt32(bucket, size, true);
        size += RUN_HEADER;
        state = 0;
      }
      bytes.setUint8(size++, code);
      if (code === STAR) bytes.setUint8(size++, 0);
    }

    // RFC 9309 §2.2.2: on equal length, allow wins. 1996 draft §3.2.2: the first match wins.
    const score = (firstMatch ? LAST_LINE - line : rank) * 2 + (allow ? 1 : 0);
    if (state && bytes.getInt32(state, true) >= score) return;
    const rule = state || size;
    if (!state) this.#size = size + RULE_SIZE;
    bytes.setInt32(rule, score, true);
    bytes.setInt32(rule + RULE_LINE, line, true);
    const spelling = written ?? (isLiteral ? undefined : text.slice(start, end));
    // A literal pattern is a prefix of the path that matched it, so its length is enough.
    bytes.setInt32(rule + RULE_SPELLING, spelling === undefined ? end - start : ~this.#spellingsLength, true);
    if (spelling !== undefined) {
      this.#spellings.push(spelling);
      this.#spellingsLength += spelling.length + 1;
    }
  }

  /** Notes how the literal piece after a wildcard starts, so that a check can skip other positions. */
  #notePiece(text: string, at: number, last: number, inQuery: boolean): void {
    const filter = this.#hasWildcard ? this.#filter : this.#filter.fill(0);
    this.#hasWildcard = true;
    const first = text.charCodeAt(at);
    const second = at + 1 < last ? text.charCodeAt(at + 1) : ASTERISK;
    const mayFold = (code: number): boolean => code === PERCENT || code === SLASH || code === COLON;
    if (inQuery && mayFold(first)) filter[PERCENT] = filter[SLASH] = filter[COLON] = 255;
    const anySecond = second === ASTERISK || ((inQuery || first === QUESTION_MARK) && mayFold(second));
    filter[first] = anySecond ? 255 : (filter[first] as number) | (1 << (second & 7));
  }

  /** With `keep`, the trie gets memory of its own; otherwise it lasts until the next builder starts. */
  finish(keep: boolean): Trie {
    const filter = this.#size;
    let bytes = this.#bytes;
    let size = filter;
    if (this.#hasWildcard) for (const bits of this.#filter) bytes.setUint8(size++, bits);
    if (keep) bytes = new DataView(bytes.buffer.slice(0, size));
    // Joining two or more strings copies them, so the file's text can be freed.
    this.#spellings.push("");
    return {
      bytes,
      mask: this.#mask,
      filter,
      foldsQuery: this.#dialect.foldsQuery,
      spellings: this.#spellings.join("\n"),
    };
  }
}
