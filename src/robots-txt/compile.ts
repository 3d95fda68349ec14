import { ASTERISK, DOLLAR, endsLine, SLASH, SPACE } from "./codes.js";
import type { Span } from "./groups.js";
import { ALLOW, isRule, type Lines } from "./lines.js";
import type { Dialect } from "./modes.js";
import { characterClasses, compareStart, LITERAL, MAY_MATCH, MISSES, mayOccur } from "./raw-pattern.js";
import type { Trie } from "./trie.js";
import { TrieBuilder } from "./trie-builder.js";

/** No mode cuts a line this short. */
const SHORT_PATTERN = 16_000;
/** How many characters of rules a single check looks at closely before it gives way to the full index. */
const CLOSE_LOOKS = 32_768;

/** Adds a pattern as the site wrote it. */
export function addPattern(
  builder: TrieBuilder,
  dialect: Dialect,
  written: string,
  line: number,
  allow: boolean,
): void {
  // RFC 9309 §2.2: a pattern starts with "/", or with "*" as in §5.1. An empty one matches nothing.
  if (written[0] !== "/" && written[0] !== "*") return;
  const pattern = dialect.pattern(written);
  builder.add(pattern, line, allow, written);
  if (!allow || !dialect.indexAllowsDirectory) return;
  const directoryEnd = pattern.lastIndexOf("/") + 1;
  if (pattern.startsWith("index.htm", directoryEnd))
    builder.add(`${pattern.slice(0, directoryEnd)}$`, line, true, written);
}

function patternStart(lines: Lines, view: DataView, index: number): number {
  const afterKey = lines.afterKey(index);
  return afterKey >= 0 && view.getUint8(afterKey) === SPACE ? afterKey + 1 : afterKey;
}

/** Adds a rule straight from the file's bytes, if its pattern is written in normal form. */
function addUsualRule(
  builder: TrieBuilder,
  lines: Lines,
  view: DataView,
  index: number,
  allow: boolean,
): boolean {
  const start = patternStart(lines, view, index);
  if (start < 0 || (view.getUint8(start) !== SLASH && view.getUint8(start) !== ASTERISK)) return false;
  const table = characterClasses();
  let end = start;
  while (table[view.getUint8(end)] === LITERAL) end++;
  const literalEnd = end;
  while (table[view.getUint8(end)]) end++;
  if (view.getUint8(end) === DOLLAR) end++;
  if (!endsLine(view.getUint8(end)) || end - start > SHORT_PATTERN) return false;
  if (end === literalEnd) builder.addLiteral(view, start, end, index + 1, allow);
  else {
    const pattern = lines.text.slice(start, end);
    builder.add(pattern, index + 1, allow, pattern);
  }
  return true;
}

function build(lines: Lines, view: DataView, ruleLines: readonly number[], keep: boolean): Trie {
  const { dialect } = lines;
  const builder = new TrieBuilder(dialect, ruleLines.length);
  for (const index of ruleLines) {
    const allow = lines.kind(index) === ALLOW;
    if ((allow && dialect.indexAllowsDirectory) || !addUsualRule(builder, lines, view, index, allow)) {
      addPattern(builder, dialect, lines.value(index), index + 1, allow);
    }
  }
  return builder.finish(keep);
}

/** Indexes all the rules of these groups. */
export function compile(lines: Lines, spans: readonly Span[]): Trie {
  const ruleLines: number[] = [];
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) if (isRule(lines.kind(index))) ruleLines.push(index);
  }
  return build(lines, lines.ascii(), ruleLines, true);
}

/**
 * Indexes, in borrowed memory, only the rules that may match `path[start..]`: far cheaper for a single check.
 * Gives `null` if none may, and `undefined` if too many need a closer look for this to pay.
 */
export function compileFor(
  lines: Lines,
  spans: readonly Span[],
  path: string,
  start: number,
): Trie | null | undefined {
  const view = lines.ascii();
  const table = characterClasses();
  const anyAllowMayMatch = lines.dialect.indexAllowsDirectory && path.endsWith("/");
  const ruleLines: number[] = [];
  let looksLeft = CLOSE_LOOKS;
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) {
      const kind = lines.kind(index);
      if (!isRule(kind)) continue;
      const at = anyAllowMayMatch && kind === ALLOW ? -1 : patternStart(lines, view, index);
      const piece = at < 0 ? MAY_MATCH : compareStart(view, at, path, start, table);
      if (piece === MISSES) continue;
      looksLeft -= lines.start(index + 1) - lines.start(index);
      if (looksLeft < 0) return undefined;
      if (piece === MAY_MATCH || mayOccur(view, piece, path, start, table)) ruleLines.push(index);
    }
  }
  return ruleLines.length > 0 ? build(lines, view, ruleLines, false) : null;
}
