// Finds the places in a path where some pattern's piece could follow a wildcard, by its first four characters.
//
// Pieces are spread over eight sets. The entry for a character, `code % 32`, has a byte for each of the four offsets
// at which it may stand in a piece, and in that byte a bit for each set. So one shift and one AND for each character
// of the path test all pieces at once. A 33rd entry marks the offsets past the end of a short piece.

import { Code } from "../syntax/codes.js";
import { Marker, type RuleIndex } from "./rule-index.js";

enum Sieve {
  AnyCharacter = 32,
}

/** Adds the piece whose bytes in the index start at `start`. It ends at a marker, or at `end`. */
export function addPiece(sieve: Int32Array, bytes: DataView, start: number, end: number): void {
  const set = (bytes.getUint8(start) + (start + 1 < end ? 3 * bytes.getUint8(start + 1) : 0)) & 7;
  let at = start;
  for (let bit = 1 << set; bit !== 0; bit <<= 8) {
    const code = at < end ? bytes.getUint8(at++) : Marker.Anchor;
    if (code === Marker.Wildcard || code === Marker.Anchor) {
      (sieve[Sieve.AnyCharacter] as number) |= bit;
      at = end;
    } else if (code === Marker.QuerySlash || code === Marker.QueryColon) {
      // The path may have the character or its escape, so what follows has no fixed offset.
      for (const spelling of [code, Code.Slash, Code.Colon, Code.Percent])
        (sieve[spelling & 31] as number) |= bit;
      at = end;
    } else (sieve[code & 31] as number) |= bit;
  }
}

/** Writes to `starts` each position from `from` on at which a piece may start, and returns how many there are. */
export function findPieceStarts(
  { bytes, sieve }: RuleIndex,
  text: string,
  from: number,
  starts: Uint16Array,
): number {
  const end = text.length;
  const any = bytes.getInt32(sieve + Sieve.AnyCharacter * 4, true);
  let count = 0;
  let alive = 0;
  for (let at = from; at < end; at++) {
    alive = ((alive << 8) | 255) & (bytes.getInt32(sieve + (text.charCodeAt(at) & 31) * 4, true) | any);
    if (alive >> 24 !== 0) starts[count++] = at - 3;
  }
  // A short piece may stand at the very end.
  for (let at = end; at < end + 3; at++) {
    alive = (alive << 8) & any;
    if (alive >> 24 !== 0) starts[count++] = at - 3;
  }
  return count;
}
