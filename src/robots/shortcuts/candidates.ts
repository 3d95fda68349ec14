import { isRule, Kind } from "../fields.js";
import type { Span } from "../groups.js";
import type { Lines } from "../lines.js";
import { asciiCopy } from "./ascii.js";
import { mayOccur, noteFollowers } from "./path-pairs.js";
import { compareStart, MAY_MATCH, MISSES, missesAtOnce, noteHead } from "./raw-pattern.js";
import { valueStart } from "./scan.js";

/** How many characters of rules are looked at closely before a full index is the cheaper way. */
const CLOSE_LOOKS = 32_768;

/** The lines of the rules that may match `path[start..]`, or `undefined` if there are too many to sift. */
export function findCandidates(
  lines: Lines,
  spans: readonly Span[],
  path: string,
  start: number,
): number[] | undefined {
  const view = asciiCopy(lines);
  const anyAllowMayMatch = lines.dialect.indexAllowsDirectory && path.endsWith("/");
  const ruleLines: number[] = [];
  let looksLeft = CLOSE_LOOKS;
  noteHead(path, start);
  let isNoted = false;
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) {
      const kind = lines.kindOf(index);
      if (!isRule(kind)) continue;
      const at = anyAllowMayMatch && kind === Kind.Allow ? -1 : valueStart(lines, view, index);
      if (at >= 0 && missesAtOnce(view, at)) continue;
      const piece = at < 0 ? MAY_MATCH : compareStart(view, at, path, start);
      if (piece === MISSES) continue;
      looksLeft -= lines.startOf(index + 1) - lines.startOf(index);
      if (looksLeft < 0) return undefined;
      if (piece !== MAY_MATCH && !isNoted) {
        noteFollowers(path, start);
        isNoted = true;
      }
      if (piece === MAY_MATCH || mayOccur(view, piece)) ruleLines.push(index);
    }
  }
  return ruleLines;
}
