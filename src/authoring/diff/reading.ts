import { type Agent, agentChain, productToken } from "../../base/agent.js";
import type { BodyInput } from "../../base/text.js";
import { type AgentRules, TRAINING_TOKEN } from "../../robots/agent-rules.js";
import { selectRules } from "../../robots/robots-txt.js";
import type { Rule, Span } from "../../robots/syntax/groups.js";
import type { Mode } from "../../robots/syntax/modes.js";
import { nameOnLine, selectGroups } from "../../robots/syntax/selection.js";
import { readSource, type Source } from "../../robots/syntax/source.js";
import { type NamedGroup, NamedGroups } from "../named-groups.js";
import type { WorkMeter } from "../work-meter.js";

/** The merged rules of some groups. All the agents that have those groups share one. */
export interface RuleSet {
  readonly matcher: AgentRules;
  readonly rules: readonly Rule[];
}

/** What one file says to one agent. */
export interface Side {
  readonly ruleSet: RuleSet;
  /** The agent's delay and usage lines, which differ even within a group. */
  readonly own: AgentRules;
}

/** One file in one mode, ready to be asked about thousands of agents. */
export class Reading {
  readonly #source: Source;
  readonly #groups: NamedGroups;
  readonly #groupAt: Map<Span, NamedGroup>;
  readonly #ruleSets: Map<string, RuleSet> = new Map();
  readonly #sides: Map<string | undefined, Side> = new Map();

  constructor(body: BodyInput, mode: Mode) {
    this.#source = readSource(body, { mode });
    this.#groups = new NamedGroups(this.#source);
    this.#groupAt = new Map(this.#groups.all.map((group) => [group.span, group]));
  }

  /** The crawlers that the file names, as it spells them. */
  get names(): string[] {
    const { dialect } = this.#source.lines;
    return this.#groups.all
      .flatMap(({ agents }) => agents.map(({ name }) => name.slice(0, nameOnLine(name, dialect).length)))
      .filter((name) => productToken(name) && name.toLowerCase() !== TRAINING_TOKEN);
  }

  /** The patterns of the shared training token, which state a preference and govern no crawler. */
  get trainingPatterns(): string[] {
    return (this.#groups.byName.get(TRAINING_TOKEN) ?? []).flatMap(({ rules }) =>
      rules.map(({ pattern }) => pattern),
    );
  }

  /** The only groups that the parser could choose for this agent. */
  #candidates(agent: Agent): readonly Span[] {
    const { dialect } = this.#source.lines;
    // Where a line names whatever it contains, any group could be the one.
    if (!dialect.agentToken) return this.#source.groups;
    const { byName } = this.#groups;
    const name =
      agentChain(agent)
        .map(dialect.nameOf)
        .find((each) => each !== "*" && byName.has(each)) ?? "*";
    return [...new Set([name, TRAINING_TOKEN].flatMap((each) => byName.get(each) ?? []))].map(
      ({ span }) => span,
    );
  }

  sideOf(agent: Agent, meter: WorkMeter): Side {
    const candidates = this.#candidates(agent);
    meter.countBytes(candidates.length);
    const own = selectRules({ ...this.#source, groups: candidates }, agent);
    return this.#sides.getOrInsertComputed(own.group, (name) => {
      const { spans } = selectGroups(this.#source.lines, candidates, name === undefined ? [] : [name]);
      for (const { from, to } of spans) meter.countBytes(to - from);
      const ruleSet = this.#ruleSets.getOrInsertComputed(spans.map(({ from }) => from).join(), () => {
        const groups = spans.map((span) => this.#groupAt.get(span) as NamedGroup);
        return {
          matcher: this.#groups.rulesOf(name ?? "*", groups, meter),
          rules: groups.flatMap(({ rules }) => rules),
        };
      });
      return { ruleSet, own };
    });
  }
}
