import { Code, endsLine, isVisible } from "./codes.js";
import { Kind } from "./fields.js";
import type { Span } from "./groups.js";
import { type Lines, valueStart } from "./lines.js";
import type { Dialect } from "./modes.js";

/** The groups that apply to an agent, and the name by which they were chosen. */
export interface Selection {
  readonly name: string;
  readonly spans: readonly Span[];
}

/** The one name that an agent line carries, in lower case; in legacy mode, the text to look in. */
export function nameOnLine(value: string, dialect: Dialect): string {
  // Beyond the RFC: "* anything" counts as "*".
  if (dialect.trimBlanks(value.slice(0, 2)) === "*") return "*";
  // RFC 9309 §2.2.1: names are compared without regard to case.
  return (dialect.agentToken?.exec(value)?.[0] ?? value).toLowerCase();
}

/** Whether an agent line names `name`, if its bytes show it: most are a bare `*`, or someone else's name. */
function namesAtAGlance(lines: Lines, index: number, name: string): boolean | undefined {
  const { scanned, dialect } = lines;
  const { view } = scanned;
  const start = valueStart(scanned, index);
  if (start < 0 || !isVisible(view.getUint8(start))) return undefined;
  if (view.getUint8(start) === Code.Asterisk)
    return endsLine(view.getUint8(start + 1)) ? name === "*" : undefined;
  if (!dialect.agentToken && name !== "*") return undefined;
  for (let at = 0; at < name.length; at++) {
    const byte = view.getUint8(start + at);
    // Setting bit 5 makes a letter lower case.
    if (byte <= Code.Space || (byte | 32) !== (name.charCodeAt(at) | 32)) return false;
  }
  return undefined;
}

/** Whether this line is an agent line for the lower-case `name`, which may be `*`. */
export function namesAgent(lines: Lines, index: number, name: string): boolean {
  if (lines.kindOf(index) !== Kind.Agent) return false;
  const known = namesAtAGlance(lines, index, name);
  if (known !== undefined) return known;
  const named = nameOnLine(lines.read(index).value, lines.dialect);
  return lines.dialect.agentToken || name === "*" ? named === name : named.includes(name);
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
  return { name: "*", spans: [] };
}
