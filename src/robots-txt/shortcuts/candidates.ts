import { ALLOW, isRule } from "../fields.js";
import type { Span } from "../groups.js";
import type { Lines } from "../lines.js";
import { asciiCopy } from "./ascii.js";
import { compareStart, MAY_MATCH, MISSES, mayOccur } from "./raw-pattern.js";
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
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) {
      const kind = lines.kind(index);
      if (!isRule(kind)) continue;
      const at = anyAllowMayMatch && kind === ALLOW ? -1 : valueStart(lines, view, index);
      const piece = at < 0 ? MAY_MATCH : compareStart(view, at, path, start);
      if (piece === MISSES) continue;
      looksLeft -= lines.start(index + 1) - lines.start(index);
      if (looksLeft < 0) return undefined;
      if (piece === MAY_MATCH || mayOccur(view, piece, path, start)) ruleLines.push(index);
    }
  }
  return ruleLines;
}
