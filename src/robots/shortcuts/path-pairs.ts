// A piece of a pattern cannot be in a path that lacks one of its pairs of neighbouring characters.

import { ASTERISK, PERCENT } from "../codes.js";
import { foldedEscape } from "../query-escapes.js";
import { CLASSES, isHighEscape } from "./classes.js";

/** For each character, by `code % 32`, a bit for each one that follows it in the path. Any of them follows a `*`. */
const FOLLOWERS = /* @__PURE__ */ new Int32Array(32);

/** Prepares `mayOccur` for `path[start..]`. */
export function noteFollowers(path: string, start: number): void {
  for (let row = 0; row < 32; row++) FOLLOWERS[row] = 0;
  let present = 0;
  for (let at = start, previous = ASTERISK; at < path.length; at++) {
    const code = path.charCodeAt(at);
    if (code === PERCENT && foldedEscape(path, at)) {
      FOLLOWERS.fill(-1);
      return;
    }
    (FOLLOWERS[previous & 31] as number) |= 1 << code;
    present |= 1 << code;
    previous = code;
  }
  FOLLOWERS[ASTERISK & 31] = present;
}

/**
 * False only if the piece at `at` is surely not in the noted path. Later pieces must not count: a rule that they
 * rule out still costs the full index work, and the first check has to agree with it on what is too complex.
 */
export function mayOccur(view: DataView, at: number): boolean {
  for (let previous = ASTERISK; ; at++) {
    const code = view.getUint8(at);
    if (code === ASTERISK || !(CLASSES[code] || isHighEscape(view, at))) return true;
    if (!(((FOLLOWERS[previous & 31] as number) >> code) & 1)) return false;
    previous = code;
  }
}
