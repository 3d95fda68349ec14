import { isRule, Kind } from "./fields.js";
import type { Lines } from "./lines.js";
import type { Group, OtherRecord, Rule } from "./types.js";

/** The lines of one group, as indexes: from its first agent line up to the next group. */
export interface Span {
  readonly firstLine: number;
  /** Just past the last agent line. */
  agentsEnd: number;
  to: number;
}

/** Whether an agent line adds to the group of the agent line before it. */
function continuesGroup(lines: Lines, index: number): boolean {
  for (let above = index - 1; ; above--) {
    const kind = lines.kindOf(above);
    if (kind === Kind.Agent) return true;
    // RFC 9309 §2.2.4: only a rule ends a run of agent lines; other records do not.
    if (isRule(kind) || (kind === Kind.Blank && lines.dialect.firstMatch)) return false;
  }
}

/** RFC 9309 §2.2.2: lines before the first agent line belong to no group. */
export function findGroups(lines: Lines): Span[] {
  const spans: Span[] = [];
  let current: Span | undefined;
  for (const index of lines.agentLines) {
    if (!current || !continuesGroup(lines, index)) {
      if (current) current.to = index;
      current = { firstLine: index, agentsEnd: index, to: lines.count };
      spans.push(current);
    }
    current.agentsEnd = index + 1;
  }
  return spans;
}

/** The records among these lines that are neither agents nor rules. */
export function readRecords(lines: Lines, from: number, to: number): OtherRecord[] {
  const records: OtherRecord[] = [];
  for (let index = from; index < to; index++) {
    const kind = lines.kindOf(index);
    if (kind !== Kind.Other && kind !== Kind.Sitemap) continue;
    const { key, value } = lines.field(index);
    records.push({ key: kind === Kind.Sitemap ? "sitemap" : key, value, line: index + 1 });
  }
  return records;
}

export function readGroup(lines: Lines, { firstLine, to }: Span): Group {
  const agents: { name: string; line: number }[] = [];
  const rules: Rule[] = [];
  for (let index = firstLine; index < to; index++) {
    const kind = lines.kindOf(index);
    if (kind !== Kind.Agent && !isRule(kind)) continue;
    const { value } = lines.field(index);
    if (kind === Kind.Agent) agents.push({ name: value, line: index + 1 });
    else rules.push({ type: kind === Kind.Allow ? "allow" : "disallow", pattern: value, line: index + 1 });
  }
  return { agents, rules, records: readRecords(lines, firstLine, to) };
}
