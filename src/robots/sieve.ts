// Finds the places in a path where some pattern's piece could follow a wildcard, by its first four characters.
//
// Pieces are spread over seven sets. Entry `code % 32` has a bit for each set and each of the four offsets at
// which that character may stand, so one shift and one AND for each character test all pieces at once.

import { ASTERISK, PERCENT } from "./codes.js";
import { foldedEscape } from "./query-escapes.js";
import { ANY_CODE } from "./trie.js";

/** Adds the piece that starts at `at` and ends at the next `*` or at `last`. */
export function addPiece(bytes: DataView, sieve: number, pattern: string, at: number, last: number): void {
  for (let bit = pattern.charCodeAt(at) % 7; bit < 28; bit += 7) {
    // Either spelling of "/" or ":" may match, so an escape stands here as its character.
    const folded = foldedEscape(pattern, at);
    const code = at < last ? folded || pattern.charCodeAt(at) : ASTERISK;
    const entry = sieve + (code === ASTERISK ? ANY_CODE : (code & 31) * 4);
    at += code === ASTERISK ? 0 : folded ? 3 : 1;
    bytes.setInt32(entry, bytes.getInt32(entry) | (1 << bit));
  }
}

/** The first offset from `from` on at which a piece may start; the text's length if there is none. */
export function nextPiece(bytes: DataView, sieve: number, text: string, from: number): number {
  const end = text.length;
  const any = bytes.getInt32(sieve + ANY_CODE);
  let alive = 0;
  let ahead = from;
  for (; ahead < end; ahead++) {
    const code = text.charCodeAt(ahead);
    alive = (alive << 7) | 127;
    // The sieve cannot see past an escape of "/" or ":" that a piece could take as one character.
    if (code === PERCENT && alive & bytes.getInt32(sieve + (foldedEscape(text, ahead) & 31) * 4)) break;
    alive &= bytes.getInt32(sieve + (code & 31) * 4) | any;
    if (alive >> 21) break;
  }
  // A short piece may stand at the very end.
  return ahead < end || (alive << 7) & any ? Math.max(from, ahead - 3) : end;
}
