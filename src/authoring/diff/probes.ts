// Finds the paths on which two lists of rules could disagree.
//
// Without wildcards, the rules that match a path are fixed by the longest pattern that is a prefix of it, and by a
// `$` pattern that equals it. So each pattern's own path, and that path with one more character that no pattern
// has there, stand for all paths. With wildcards the same probes are tried, and paths that match two rules at once.

import { directoryPattern, normalPattern } from "../../robots/match/normal-form.js";
import type { Rule } from "../../robots/syntax/groups.js";
import type { Dialect } from "../../robots/syntax/modes.js";
import { asUrl, PARTIAL_ESCAPE } from "../examples.js";
import type { WorkMeter } from "../work-meter.js";

/** How many pairs of rules are looked at, and how many tried: enough for an edit by hand, and quick. */
const MAX_PAIRS = 1_000_000;
const MAX_OVERLAPS = 10_000;
const ENDINGS: readonly string[] = [
  ..."xyz0123456789",
  ...Array.from({ length: 128 }, (_, low) => `%${(128 + low).toString(16).toUpperCase()}`),
];

/** A rule in normal form: the literal pieces between its wildcards. */
export interface Shape {
  /** Equal for rules that mean the same. */
  readonly key: string;
  readonly type: Rule["type"];
  readonly pieces: readonly string[];
  readonly isAnchored: boolean;
  /** Whether its own path and one more character show all that it does. */
  readonly isLiteral: boolean;
}

export function shapesOf(rules: readonly Pick<Rule, "type" | "pattern">[], dialect: Dialect): Shape[] {
  const { mode, wildcards, indexAllowsDirectory } = dialect;
  return rules
    .filter(({ pattern }) => /^[/*]/.test(pattern))
    .flatMap(({ type, pattern }) => {
      const normal = normalPattern(pattern, mode);
      const directory = indexAllowsDirectory && type === "allow" && directoryPattern(normal);
      return (directory ? [normal, directory] : [normal]).map((text) => {
        const isAnchored = wildcards && text.endsWith("$");
        const body = isAnchored ? text.slice(0, -1) : text;
        const pieces = wildcards ? body.split("*") : [body];
        const isLiteral = pieces.length === 1 && !PARTIAL_ESCAPE.test(text);
        return { key: `${type} ${text}`, type, pieces, isAnchored, isLiteral };
      });
    });
}

/** Paths made of these pieces, with and without something between them. */
function* join(pieces: readonly string[]): Generator<string> {
  // An unfinished escape is tried as a low byte, as a high byte, and as it stands.
  for (const ending of pieces.some((piece) => PARTIAL_ESCAPE.test(piece)) ? ["%20", "%C3", ""] : [""]) {
    const whole = ending
      ? pieces.map((piece) => piece.replace(/%[\dA-F]?$/, (start) => start + ending.slice(start.length)))
      : pieces;
    for (const filler of whole.length > 1 ? ["x", "", "~"] : [""])
      yield whole.join(filler).replace(/^(?!\/)/, "/");
  }
}

/** The pieces of a path that may match both rules: `first`, and then what `second` needs after its start. */
function overlap(first: Shape, second: Shape): string[] | undefined {
  const [start = "", ...rest] = first.pieces;
  const [otherStart = "", ...otherRest] = second.pieces;
  if (first.isAnchored || otherRest.length === 0) return undefined;
  if (start.startsWith(otherStart)) return [start, ...rest, ...otherRest];
  return rest.length > 0 && otherStart.startsWith(start) ? [otherStart, ...rest, ...otherRest] : undefined;
}

function* overlaps(changed: readonly Shape[], all: readonly Shape[], meter: WorkMeter): Generator<string> {
  const withWildcards = all.filter(({ pieces }) => pieces.length > 1);
  let pairs = 0;
  let tried = 0;
  for (const shape of changed) {
    for (const other of shape.pieces.length > 1 ? all : withWildcards) {
      if (pairs++ > MAX_PAIRS || tried > MAX_OVERLAPS) return;
      meter.countBytes(1);
      // A verdict changes only where rules of both types meet, or where no other rule matches.
      if (other.type === shape.type) continue;
      for (const pieces of [overlap(shape, other), overlap(other, shape)]) {
        if (!pieces) continue;
        tried++;
        yield* join(pieces);
      }
    }
  }
}

/** URLs to try in both files. The generator's result says whether they stand for all URLs. */
export function* probes(
  all: readonly Shape[],
  changed: readonly Shape[],
  meter: WorkMeter,
): Generator<string, boolean> {
  // RFC 9309 §2.2.2, figure 4: in a query, ":" and "/" may equal their escapes.
  const fold = (path: string): string => path.replace(/%2F|%3A/g, decodeURIComponent);
  const taken = new Set(all.map(({ pieces }) => fold(pieces.join(""))));
  let isExact = all.every(({ isLiteral }) => isLiteral);
  const seen = new Set<string>();
  const ownPaths = all.values().flatMap(({ pieces }) => join(pieces));
  for (const paths of [ownPaths, overlaps(changed, all, meter)]) {
    for (const path of paths) {
      if (seen.has(path)) continue;
      seen.add(path);
      const folded = fold(path);
      const ending = ENDINGS.find((each) => !taken.has(folded + each));
      if (ending === undefined) isExact = false;
      yield asUrl(path);
      yield asUrl(path + (ending ?? ""));
    }
  }
  return isExact;
}
