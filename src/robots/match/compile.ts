import { Code } from "../syntax/codes.js";
import { isRule, Kind } from "../syntax/fields.js";
import type { Span } from "../syntax/groups.js";
import { type Lines, valueStart } from "../syntax/lines.js";
import type { Dialect } from "../syntax/modes.js";
import { Tag } from "../syntax/scanner.js";
import { IndexBuilder } from "./index-builder.js";
import { normalPattern } from "./normal-form.js";
import { endsValue, skipLiterals } from "./plain-bytes.js";
import type { RuleIndex } from "./rule-index.js";

/** The indexes of these groups' rule lines. */
export function findRuleLines(lines: Lines, spans: readonly Span[]): number[] {
  const { tags } = lines.scanned;
  const ruleLines: number[] = [];
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++)
      if (isRule((tags[index] as number) & Tag.KindMask)) ruleLines.push(index);
  }
  return ruleLines;
}

/** RFC 9309 §2.2: a pattern starts with "/", or with "*" as in §5.1. Any other, an empty one too, matches nothing. */
function startsPattern(code: number): boolean {
  return code === Code.Slash || code === Code.Asterisk;
}

/** Adds a rule straight from the file's bytes. False if its pattern is not written in normal form. */
function addPlainRule(
  builder: IndexBuilder,
  view: DataView,
  start: number,
  line: number,
  allow: boolean,
): boolean {
  if (!startsPattern(view.getUint8(start))) return endsValue(view, start);
  const literalEnd = skipLiterals(view, start);
  let end = literalEnd;
  let code = view.getUint8(end);
  for (; code === Code.Asterisk || code === Code.QuestionMark; code = view.getUint8(end))
    end = skipLiterals(view, end + 1);
  if (code === Code.Dollar) end++;
  if (!endsValue(view, end)) return false;
  if (end === literalEnd) builder.addLiteral(view, start, end, line, allow);
  else builder.addBytes(view, start, end, line, allow);
  return true;
}

function addWrittenRule(
  builder: IndexBuilder,
  dialect: Dialect,
  written: string,
  line: number,
  allow: boolean,
): void {
  if (!startsPattern(written.charCodeAt(0))) return;
  const pattern = normalPattern(written, dialect.mode);
  builder.addText(pattern, line, allow, written);
  const directory = allow && dialect.indexAllowsDirectory && /^(.*\/)index\.htm[^/]*$/s.exec(pattern)?.[1];
  if (directory) builder.addText(`${directory}$`, line, true, written);
}

/** Indexes the rules on these lines. Unless it is `lasting`, the result is good until the next index is built. */
export function compileLines(lines: Lines, ruleLines: readonly number[], lasting: boolean): RuleIndex {
  const { dialect, scanned } = lines;
  const builder = new IndexBuilder(dialect, ruleLines.length);
  for (const index of ruleLines) {
    if (!builder.isWithinBudget) break;
    const allow = ((scanned.tags[index] as number) & Tag.KindMask) === Kind.Allow;
    const start = allow && dialect.indexAllowsDirectory ? -1 : valueStart(scanned, index);
    if (start < 0 || !addPlainRule(builder, scanned.view, start, index + 1, allow))
      addWrittenRule(builder, dialect, lines.read(index).value, index + 1, allow);
  }
  return builder.finish(lasting);
}

/** Indexes patterns that are not rules of a file. Each one's "line" is its place in the list, counted from 1. */
export function compilePatterns(patterns: readonly string[], dialect: Dialect): RuleIndex {
  const builder = new IndexBuilder(dialect, patterns.length);
  for (const [place, pattern] of patterns.entries()) {
    if (builder.isWithinBudget && startsPattern(pattern.charCodeAt(0)))
      builder.addText(normalPattern(pattern, dialect.mode), place + 1, false);
  }
  return builder.finish(true);
}
