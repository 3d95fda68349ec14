import { Code } from "../syntax/codes.js";
import type { Dialect } from "../syntax/modes.js";
import {
  bucketOf,
  escapeMarker,
  Layout,
  Marker,
  queryMarker,
  type RuleIndex,
  step,
  WORK_BUDGET,
} from "./rule-index.js";
import { scratch } from "./scratch.js";
import { addPiece } from "./sieve.js";
import { keepBytes } from "./slabs.js";

/** Copies whole words, so up to three bytes more than asked for. */
function copyWords(source: DataView, start: number, end: number, target: DataView, to: number): void {
  for (let at = start; at < end; at += 4) target.setInt32(to + at - start, source.getInt32(at, true), true);
}

/** Builds one index in the scratch memory. Finish it before starting another. */
export class IndexBuilder {
  readonly dialect: Dialect;
  readonly #root: number;
  #bytes: DataView = scratch.workspace;
  #size = 0;
  #hasWildcards = false;
  #hasQueryMarkers = false;

  constructor(dialect: Dialect, expectedRules: number) {
    this.dialect = dialect;
    // A large file's buckets are most of a crawler's memory, and fewer of them cost it little time.
    const buckets = expectedRules > 256 ? expectedRules >> 1 : expectedRules;
    const root = 4 << (32 - Math.clz32(buckets | 1));
    const bytes = this.#reserve(root);
    for (let at = 0; at < root; at += 4) bytes.setInt32(at, 0);
    // Nearly all patterns start with "/". None holds a "#", so each branches off at one of these two.
    bytes.setUint16(root, (Code.Slash << 8) | Code.Hash);
    this.#root = root;
    this.#size = root + 2;
    scratch.work = 0;
  }

  /** Makes room for this many bytes, the headers around them, and a word written past their end. */
  #reserve(length: number): DataView {
    const needed = this.#size + length + 4 * Layout.HeaderSize;
    if (needed > this.#bytes.byteLength) {
      const larger = new Uint8Array(needed * 2);
      larger.set(new Uint8Array(this.#bytes.buffer, 0, this.#size));
      this.#bytes = new DataView(larger.buffer);
    }
    return this.#bytes;
  }

  /** Adds a pattern in normal form that has no wildcard, anchor or query: its bytes are the index's own. */
  addLiteral(source: DataView, start: number, end: number, line: number, allow: boolean): void {
    this.#reserve(end - start);
    this.#setRule(this.#insert(source, start, end), end - start, line, allow);
  }

  /** Adds any pattern in normal form. Returns its rule, or 0 if one with the same pattern already wins. */
  addPattern(source: DataView, start: number, end: number, line: number, allow: boolean): number {
    const { wildcards, foldsQuery } = this.dialect;
    const bytes = this.#reserve(end - start);
    // RFC 9309 §2.2.2: the pattern with the most octets wins, its `*` and `$` counted.
    let length = end - start;
    let last = end;
    let isAnchored = wildcards && source.getUint8(last - 1) === Code.Dollar;
    if (isAnchored) last--;
    for (; wildcards && last > start && source.getUint8(last - 1) === Code.Asterisk; last--)
      isAnchored = false;

    // The pattern is respelt with markers, in the place where its run will stand.
    const first = this.#size + Layout.HeaderSize;
    let to = first;
    let piece = 0;
    let inQuery = false;
    for (let at = start; at < last; at++) {
      let code = source.getUint8(at);
      if (code === Code.Asterisk && wildcards) {
        if (piece === to) continue;
        if (piece !== 0) this.#addPiece(piece, to);
        piece = to + 1;
        code = Marker.Wildcard;
      } else if (code === Code.QuestionMark) inQuery = foldsQuery;
      else if (inQuery) {
        const isEscape = code === Code.Percent && at + 2 < last;
        const marker = isEscape
          ? escapeMarker(source.getUint8(at + 1), source.getUint8(at + 2))
          : queryMarker(code);
        if (marker !== 0) {
          // Either spelling ranks as the escape, which is how RFC 9309's figure 4 compares it.
          if (isEscape) at += 2;
          else length += 2;
          this.#hasQueryMarkers = true;
          code = marker;
        }
      }
      bytes.setUint8(to++, code);
    }
    if (piece !== 0) this.#addPiece(piece, to);
    if (isAnchored) bytes.setUint8(to++, Marker.Anchor);
    return this.#setRule(this.#insert(bytes, first, to), length, line, allow);
  }

  /** Keeps the site's spelling of a rule's pattern. */
  addSpelling(rule: number, source: DataView, start: number, end: number): void {
    const bytes = this.#reserve(end - start);
    const spelling = this.#size;
    bytes.setInt32(spelling, bytes.getInt32(rule + 4));
    bytes.setInt32(spelling + 4, end - start);
    copyWords(source, start, end, bytes, spelling + Layout.HeaderSize);
    bytes.setInt32(rule + 4, ~spelling);
    this.#size += Layout.HeaderSize + end - start;
  }

  #addPiece(start: number, end: number): void {
    if (!this.#hasWildcards) scratch.sieve.fill(0);
    this.#hasWildcards = true;
    addPiece(scratch.sieve, this.#bytes, start, end);
  }

  /** Follows the tree as far as it shares these bytes, and writes the rest as a run. Returns the rule's offset. */
  #insert(source: DataView, start: number, end: number): number {
    const bytes = this.#bytes;
    const root = this.#root;
    let state = root;
    let at = start;
    let code: number;
    for (; ; at++) {
      for (
        ;
        at + 4 <= end && (bytes.getInt32(state, true) & 0x7f7f7f7f) === source.getInt32(at, true);
        at += 4
      )
        state += 4;
      code = at < end ? source.getUint8(at) : Marker.End;
      const next = step(bytes, root, state, code);
      if (next === 0) break;
      if (at === end) return next;
      state = next;
    }
    const expected = bytes.getUint8(state);
    if (code <= Marker.Wildcard || expected === Marker.End) bytes.setUint8(state, expected | Marker.Fork);
    const run = this.#size;
    const bucket = bucketOf(root, state, code);
    bytes.setInt32(run, state);
    bytes.setInt32(run + 4, bytes.getInt32(bucket));
    bytes.setInt32(bucket, run);
    copyWords(source, at, end, bytes, run + Layout.HeaderSize);
    const rule = run + (Layout.HeaderSize + 1) + end - at;
    bytes.setUint8(rule - 1, Marker.End);
    bytes.setInt32(rule, 0);
    this.#size = rule + Layout.HeaderSize;
    return rule;
  }

  /** Returns the rule's offset, or 0 if a rule with the same pattern already wins. */
  #setRule(rule: number, length: number, line: number, allow: boolean): number {
    const bytes = this.#bytes;
    const held = bytes.getInt32(rule);
    // RFC 9309 §2.2.2: on equal length, allow wins. 1996 draft §3.2.2: the first match wins.
    const score = length * 2 + (allow ? 1 : 0);
    if (held >= score || (held !== 0 && this.dialect.firstMatch)) return 0;
    bytes.setInt32(rule, score);
    bytes.setInt32(rule + 4, line);
    return rule;
  }

  /** A `lasting` index gets memory of its own. Any other is good until the next builder starts. */
  finish(lasting: boolean): RuleIndex {
    const sieve = this.#hasWildcards ? this.#size : 0;
    if (sieve !== 0) {
      const entries = scratch.sieve;
      const bytes = this.#reserve(entries.byteLength);
      for (let entry = 0; entry < entries.length; entry++)
        bytes.setInt32(sieve + entry * 4, entries[entry] as number, true);
      this.#size += entries.byteLength;
    }
    return {
      bytes: lasting ? keepBytes(this.#bytes.buffer, this.#size) : this.#bytes,
      root: scratch.work > WORK_BUDGET ? 0 : this.#root,
      sieve,
      hasQueryMarkers: this.#hasQueryMarkers,
      dialect: this.dialect,
    };
  }
}
