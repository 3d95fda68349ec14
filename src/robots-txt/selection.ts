import { ASTERISK, endsLine, SPACE } from "./codes.js";
import type { Span } from "./groups.js";
import { AGENT, type Lines } from "./lines.js";
import type { Dialect } from "./modes.js";

/** The groups that apply to an agent, and the name by which they were chosen. */
export interface Selection {
  readonly name: string;
  readonly spans: readonly Span[];
}

/** The one name that an agent line carries, in lower case; in legacy mode, the text to look in. */
export function nameOnLine(value: string, dialect: Dialect): string {
  // Beyond the RFC: "* anything" counts as "*".
  if (/^\*(?:\s|$)/.test(value) && dialect.trim(value.slice(0, 2)) === "*") return "*";
  // RFC 9309 §2.2.1: names are compared without regard to case.
  return (dialect.token?.exec(value)?.[0] ?? value).toLowerCase();
}

/** Whether this line is an agent line for the lower-case `name`, which may be `*`. */
export function namesAgent(lines: Lines, index: number, name: string): boolean {
  if (lines.kind(index) !== AGENT) return false;
  const { dialect, text } = lines;
  const byPrefix = dialect.token || name === "*";
  const afterKey = lines.afterKey(index);
  if (afterKey >= 0 && afterKey + 2 < text.length && text.charCodeAt(afterKey) === SPACE && name) {
    // Most agent lines are a bare "*" or someone else's, and their first character shows it.
    const first = text.charCodeAt(afterKey + 1);
    if (first === ASTERISK && endsLine(text.charCodeAt(afterKey + 2))) return name === "*";
    if (byPrefix && first > SPACE && first < 127 && (first | 32) !== (name.charCodeAt(0) | 32)) return false;
  }
  const named = nameOnLine(lines.value(index), dialect);
  return byPrefix ? named === name : named.includes(name);
}

/** The groups of the first name that has any. Levels of a chain are not merged. */
export function selectGroups(lines: Lines, groups: readonly Span[], names: readonly string[]): Selection {
  for (const name of names) {
    const spans: Span[] = [];
    for (const group of groups) {
      let index = group.from;
      while (index < group.agentsEnd && !namesAgent(lines, index, name)) index++;
      if (index === group.agentsEnd) continue;
      // RFC 9309 §2.2.1: all matching groups are merged. The 1996 draft takes the first alone.
      spans.push(group);
      if (lines.dialect.firstMatch) break;
    }
    if (spans.length > 0) return { name, spans };
  }
  return { name: "", spans: [] };
}
