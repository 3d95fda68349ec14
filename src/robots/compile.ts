import { isRule, Kind } from "./fields.js";
import type { Span } from "./groups.js";
import type { Lines } from "./lines.js";
import { asciiCopy, dropLargeCopy } from "./shortcuts/ascii.js";
import { addUsualRule, usualValue } from "./shortcuts/usual-rules.js";
import type { Trie } from "./trie.js";
import { TrieBuilder } from "./trie-builder.js";

/** The indexes of these groups' rule lines. */
export function findRuleLines(lines: Lines, spans: readonly Span[]): number[] {
  const ruleLines: number[] = [];
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) if (isRule(lines.kindOf(index))) ruleLines.push(index);
  }
  return ruleLines;
}

/** Indexes these rules. Without `keep`, the result lasts only until the next call. */
export function compile(lines: Lines, ruleLines: readonly number[], keep: boolean): Trie {
  const { dialect } = lines;
  const builder = new TrieBuilder(dialect, ruleLines.length);
  const view = SHORTCUTS && asciiCopy(lines);
  for (const index of ruleLines) {
    const allow = lines.kindOf(index) === Kind.Allow;
    if (SHORTCUTS && view && addUsualRule(builder, lines, view, index, allow)) continue;
    const written = (SHORTCUTS && view && usualValue(lines, view, index)) || lines.field(index).value;
    // RFC 9309 §2.2: a pattern starts with "/", or with "*" as in §5.1. An empty one matches nothing.
    if (!/^[/*]/.test(written)) continue;
    const pattern = dialect.patternOf(written);
    builder.addRule(pattern, index + 1, allow, written);
    const directory = allow && dialect.indexAllowsDirectory && /^(.*\/)index\.htm[^/]*$/s.exec(pattern)?.[1];
    if (directory) builder.addRule(`${directory}$`, index + 1, true, written);
  }
  if (SHORTCUTS && keep) dropLargeCopy();
  return builder.finish(keep);
}
