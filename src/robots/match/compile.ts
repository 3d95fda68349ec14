import { encoder } from "../../base/text.js";
import { Code } from "../syntax/codes.js";
import { isRule, Kind } from "../syntax/fields.js";
import type { Span } from "../syntax/groups.js";
import { type Lines, valueStart } from "../syntax/lines.js";
import type { Dialect } from "../syntax/modes.js";
import { Tag } from "../syntax/scanner.js";
import { IndexBuilder } from "./index-builder.js";
import { directoryPattern, normalPattern } from "./normal-form.js";
import { endsValue, skipLiterals } from "./plain-bytes.js";
import { type RuleIndex, WORK_BUDGET } from "./rule-index.js";
import { scratch } from "./scratch.js";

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
  const decodesReserved = builder.dialect.mode === "legacy";
  const literalEnd = skipLiterals(view, start, decodesReserved);
  let end = literalEnd;
  let code = view.getUint8(end);
  for (; code === Code.Asterisk || code === Code.QuestionMark; code = view.getUint8(end))
    end = skipLiterals(view, end + 1, decodesReserved);
  if (code === Code.Dollar) end++;
  if (!endsValue(view, end)) return false;
  if (end === literalEnd) builder.addLiteral(view, start, end, line, allow);
  else {
    const rule = builder.addPattern(view, start, end, line, allow);
    if (rule !== 0) builder.addSpelling(rule, view, start, end);
  }
  return true;
}

/** Adds a pattern in normal form, and the site's spelling of it. */
function addText(
  builder: IndexBuilder,
  pattern: string,
  written: string,
  line: number,
  allow: boolean,
): void {
  // The builder reads whole words, so the bytes are padded. A pattern in normal form is ASCII.
  const bytes = encoder.encode(`${pattern}${written}    `);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const rule = builder.addPattern(view, 0, pattern.length, line, allow);
  if (rule !== 0 && written) builder.addSpelling(rule, view, pattern.length, bytes.length - 4);
}

function addWrittenRule(builder: IndexBuilder, written: string, line: number, allow: boolean): void {
  if (!startsPattern(written.charCodeAt(0))) return;
  const { dialect } = builder;
  const pattern = normalPattern(written, dialect.mode);
  addText(builder, pattern, written, line, allow);
  const directory = allow && dialect.indexAllowsDirectory && directoryPattern(pattern);
  if (directory) addText(builder, directory, written, line, true);
}

/** Indexes the rules on these lines. Unless it is `lasting`, the result is good until the next index is built. */
export function compileLines(lines: Lines, ruleLines: readonly number[], lasting: boolean): RuleIndex {
  const { dialect, scanned } = lines;
  const builder = new IndexBuilder(dialect, ruleLines.length);
  for (const index of ruleLines) {
    if (scratch.work > WORK_BUDGET) break;
    const allow = ((scanned.tags[index] as number) & Tag.KindMask) === Kind.Allow;
    const start = allow && dialect.indexAllowsDirectory ? -1 : valueStart(scanned, index);
    if (start < 0 || !addPlainRule(builder, scanned.view, start, index + 1, allow))
      addWrittenRule(builder, lines.read(index).value, index + 1, allow);
  }
  return builder.finish(lasting);
}

/** Indexes patterns that are not rules of a file. Each one's "line" is its place in the list, counted from 1. */
export function compilePatterns(patterns: readonly string[], dialect: Dialect): RuleIndex {
  const builder = new IndexBuilder(dialect, patterns.length);
  for (const [place, pattern] of patterns.entries()) {
    if (scratch.work <= WORK_BUDGET && startsPattern(pattern.charCodeAt(0)))
      addText(builder, normalPattern(pattern, dialect.mode), "", place + 1, false);
  }
  return builder.finish(true);
}
