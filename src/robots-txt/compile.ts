import { ASTERISK, PERCENT, SLASH } from "./codes.js";
import type { Span } from "./groups.js";
import { ALLOW, DISALLOW, type Lines } from "./lines.js";
import type { Dialect } from "./modes.js";
import type { Trie } from "./trie.js";
import { TrieBuilder } from "./trie-builder.js";

// A pattern that no mode respells or cuts, up to the end of its line.
const PLAIN_PATTERN = /[/*][\w.~/?&=;+,:@!()*-]{0,9999}\$?(?=[\r\n])/y;

/** Adds a pattern as the site wrote it. */
export function addPattern(builder: TrieBuilder, dialect: Dialect, written: string, line: number, allow: boolean): void {
  // RFC 9309 §2.2: a pattern starts with "/", or with "*" as in §5.1. An empty one matches nothing.
  if (written[0] !== "/" && written[0] !== "*") return;
  const pattern = dialect.pattern(written);
  builder.add(pattern, 0, pattern.length, line, allow, pattern === written ? undefined : written);
  const directoryEnd = pattern.lastIndexOf("/") + 1;
  if (allow && dialect.indexAllowsDirectory && directoryEnd && pattern.startsWith("index.htm", directoryEnd)) {
    builder.add(`${pattern.slice(0, directoryEnd)}$`, 0, directoryEnd + 1, line, true, written);
  }
}

function addLine(builder: TrieBuilder, lines: Lines, index: number): void {
  const { text, dialect } = lines;
  const allow = lines.kind(index) === ALLOW;
  const start = lines.valueStart(index);
  if (start >= 0 && !(allow && dialect.indexAllowsDirectory)) {
    PLAIN_PATTERN.lastIndex = start;
    if (PLAIN_PATTERN.test(text)) {
      builder.add(text, start, PLAIN_PATTERN.lastIndex, index + 1, allow);
      return;
    }
  }
  addPattern(builder, dialect, lines.field(index).value, index + 1, allow);
}

/** Whether every mode compares this character as itself: a letter, a digit, or one of `- . / _ ? = &`. */
function isPlain(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 45 && code <= 57) || code === 95 || code === 63 || code === 61 || code === 38;
}

/** False only if the raw pattern at `at` surely misses the path: its start differs, or the piece after it is absent. */
function mayMatch(text: string, at: number, path: string, start: number): boolean {
  for (let position = start; ; position++, at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code === ASTERISK) break;
    if (!isPlain(code)) return true;
    const found = position < path.length ? path.charCodeAt(position) : 0;
    if (found !== code) return code === SLASH && found === PERCENT;
  }
  let end = ++at;
  while (end < text.length && end - at < 12 && isPlain(text.charCodeAt(end)) && (end === at || text.charCodeAt(end) !== SLASH)) end++;
  return path.includes(text.slice(at, end), start) || path.includes("%", start);
}

/**
 * Indexes the rules of these groups. Given a path, it indexes only the rules that may match that one, in
 * borrowed memory: far cheaper for a file that is asked once or twice.
 */
export function compile(lines: Lines, spans: readonly Span[], path?: string, pathStart = 0): Trie {
  const { text, dialect } = lines;
  const chosen: number[] = [];
  const mayBeDirectory = dialect.indexAllowsDirectory && path?.endsWith("/");
  for (const { agentsEnd, to } of spans) {
    for (let index = agentsEnd; index < to; index++) {
      const kind = lines.kind(index);
      if (kind !== DISALLOW && kind !== ALLOW) continue;
      if (path !== undefined && !(mayBeDirectory && kind === ALLOW)) {
        const start = lines.valueStart(index);
        if (start >= 0 && !mayMatch(text, start, path, pathStart)) continue;
      }
      chosen.push(index);
    }
  }
  const builder = new TrieBuilder(dialect, chosen.length);
  for (const index of chosen) addLine(builder, lines, index);
  return builder.finish(path === undefined);
}
