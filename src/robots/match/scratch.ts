import { MAX_URL_LENGTH } from "../../base/url.js";

/** An octet takes three characters at most, so a longer path in normal form comes from more than 16 KiB. */
export const MAX_PATH_LENGTH: number = 3 * MAX_URL_LENGTH;
/** The longest path for which a first check picks out candidates instead of building the whole index. */
export const SHORT_PATH = 1024;

/**
 * The working memory of the matcher. Each job sets up what it uses before it reads it, and no job calls out to
 * other code, so one that is interrupted leaves nothing behind that matters.
 */
export class Scratch {
  /** What the current search or build has cost so far. */
  work = 0;

  // Searching.
  /** The rule that wins so far. */
  best = 0;
  /** For each wildcard that was reached, its state and then the position in the path. */
  readonly wildcards: number[] = [];
  wildcardsEnd = 0;
  /** Where the wildcards found in the current sweep begin in that list. */
  sweepStart = 0;
  /** The positions at which a piece of some pattern may start. */
  readonly pieceStarts: Uint16Array = new Uint16Array(MAX_PATH_LENGTH + 1);

  // Picking candidates.
  /** The start of the path, as far as patterns spell it literally. */
  readonly pathHead: DataView = new DataView(new ArrayBuffer(SHORT_PATH + 8));
  /** For each character, by `code % 32`, a bit for each one that follows it in the path. */
  readonly followers: Int32Array = new Int32Array(32);

  // Building.
  readonly workspace: DataView = new DataView(new ArrayBuffer(262_144));
  readonly sieve: Int32Array = new Int32Array(33);
}

export const scratch: Scratch = /* @__PURE__ */ new Scratch();
