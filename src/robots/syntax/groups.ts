import { isRule, Kind } from "./fields.js";
import type { Lines } from "./lines.js";

export interface Rule {
  readonly type: "allow" | "disallow";
  /** As written in the file. */
  readonly pattern: string;
  /** Counted from 1. */
  readonly line: number;
}

/** A line that is neither an agent nor a rule, such as `Crawl-delay` (RFC 9309 §2.2.4). */
export interface OtherRecord {
  /** In lower case. */
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export interface Group {
  readonly agents: readonly { readonly name: string; readonly line: number }[];
  readonly rules: readonly Rule[];
  readonly records: readonly OtherRecord[];
}

/** The lines of one group, as indexes: from its first agent line up to the next group. */
export interface Span {
  readonly from: number;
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
      current = { from: index, agentsEnd: index, to: lines.count };
      spans.push(current);
    }
    current.agentsEnd = index + 1;
  }
  return spans;
}

/** The records among these lines that are neither agents nor rules. `initials` spares reading the unwanted ones. */
export function readRecords(lines: Lines, from: number, to: number, initials?: string): OtherRecord[] {
  const records: OtherRecord[] = [];
  for (let index = from; index < to; index++) {
    if (lines.kindOf(index) !== Kind.Other || (initials && !lines.keyMayStartWith(index, initials))) continue;
    const { key, value, number } = lines.read(index);
    if (key) records.push({ key, value, line: number });
  }
  return records;
}

export function readGroup(lines: Lines, { from, to }: Span): Group {
  const agents: { name: string; line: number }[] = [];
  const rules: Rule[] = [];
  for (let index = from; index < to; index++) {
    const kind = lines.kindOf(index);
    if (kind !== Kind.Agent && !isRule(kind)) continue;
    const { value, number } = lines.read(index);
    if (kind === Kind.Agent) agents.push({ name: value, line: number });
    else rules.push({ type: kind === Kind.Allow ? "allow" : "disallow", pattern: value, line: number });
  }
  return { agents, rules, records: readRecords(lines, from, to) };
}
