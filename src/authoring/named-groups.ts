import { AgentRules } from "../robots/agent-rules.js";
import { type Group, readGroup, type Span } from "../robots/syntax/groups.js";
import { nameOnLine } from "../robots/syntax/selection.js";
import type { Source } from "../robots/syntax/source.js";
import type { WorkMeter } from "./work-meter.js";

export interface NamedGroup extends Group {
  readonly span: Span;
  /** Each name on its agent lines, once and in lower case. */
  readonly names: readonly string[];
}

/** A file's groups by name. The parser searches the file for each agent, which is too slow for all of its agents. */
export class NamedGroups {
  readonly all: readonly NamedGroup[];
  readonly byName: Map<string, NamedGroup[]> = new Map();
  readonly #source: Source;

  constructor(source: Source) {
    const { lines } = source;
    // Without its groups, the source spares each agent's rules the search for the shared training token.
    this.#source = { ...source, groups: [] };
    this.all = source.groups.map((span) => {
      const { agents, rules, records } = readGroup(lines, span);
      const names = [...new Set(agents.map(({ name }) => nameOnLine(name, lines.dialect)))];
      const group = { agents, rules, records, span, names };
      for (const name of names) this.byName.getOrInsert(name, []).push(group);
      return group;
    });
  }

  /** The merged rules of these groups (RFC 9309 §2.2.1). */
  rulesOf(name: string, groups: readonly NamedGroup[], meter: WorkMeter): AgentRules {
    const { scanned, agentLines } = this.#source.lines;
    const spans = groups.map(({ span }) => span);
    // The lines above the first group are read for every agent.
    meter.countBytes(agentLines[0] ?? 0);
    for (const { from, to } of spans)
      meter.countBytes((scanned.starts[to] as number) - (scanned.starts[from] as number));
    return new AgentRules(this.#source, { name, spans });
  }
}
