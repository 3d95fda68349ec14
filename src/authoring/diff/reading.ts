import { type Agent, type AgentProfile, agentChain, productToken } from "../../base/agent.js";
import type { BodyInput } from "../../base/text.js";
import { AgentRules, TRAINING_TOKEN } from "../../robots/agent-rules.js";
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
  /** The agent's profile exempts `/` from the rules. */
  readonly opensHomePage: boolean;
}

/** What one file says to one agent. */
export interface Side {
  readonly ruleSet: RuleSet;
  /** The agent's delay and usage lines, which differ even within a group. */
  readonly own: AgentRules;
  /** The rules of the shared training token, which state a preference and govern no crawler. */
  readonly trainingRules: readonly Rule[];
}

/** One file in one mode, ready to be asked about thousands of agents. */
export class Reading {
  readonly #source: Source;
  readonly #groups: NamedGroups;
  readonly #groupAt: Map<Span, NamedGroup>;
  readonly #trainingRules: readonly Rule[];
  /** The records that hold for every agent whose groups have none. */
  readonly #general: AgentRules;
  readonly #ruleSets: Map<string, RuleSet> = new Map();
  readonly #sides: Map<string, Side> = new Map();

  constructor(body: BodyInput, mode: Mode) {
    this.#source = readSource(body, { mode });
    this.#groups = new NamedGroups(this.#source);
    this.#groupAt = new Map(this.#groups.all.map((group) => [group.span, group]));
    this.#trainingRules = (this.#groups.byName.get(TRAINING_TOKEN) ?? []).flatMap(({ rules }) => rules);
    this.#general = new AgentRules(this.#source, { name: "*", spans: [] });
  }

  /** The crawlers that the file names, as it spells them. */
  get names(): string[] {
    const { dialect } = this.#source.lines;
    return this.#groups.all
      .flatMap(({ agents }) => agents.map(({ name }) => name.slice(0, nameOnLine(name, dialect).length)))
      .filter((name) => productToken(name) && name.toLowerCase() !== TRAINING_TOKEN);
  }

  sideOf(agent: Agent, meter: WorkMeter): Side {
    const { lines, groups: allGroups } = this.#source;
    const { byName } = this.#groups;
    // Where a line names whatever it contains, any group could be the agent's.
    if (!lines.dialect.agentToken) return this.#select(agent, allGroups, meter);
    const chain = agentChain(agent).map(lines.dialect.nameOf);
    const name = chain.find((each) => each !== "*" && byName.has(each)) ?? "*";
    const { wildcardGroup, alwaysReadsHomePage } = agent as Partial<AgentProfile>;
    // Otherwise only the groups of one name can be, and the parser is shown no others.
    return this.#sides.getOrInsertComputed(`${name} ${wildcardGroup} ${alwaysReadsHomePage}`, () => {
      const candidates = new Set([name, TRAINING_TOKEN].flatMap((each) => byName.get(each) ?? []));
      return this.#select(
        agent,
        Array.from(candidates, ({ span }) => span),
        meter,
      );
    });
  }

  #select(agent: Agent, candidates: readonly Span[], meter: WorkMeter): Side {
    for (const { from, agentsEnd } of candidates) meter.countBytes(agentsEnd - from);
    const own = selectRules({ ...this.#source, groups: candidates }, agent);
    const { spans } = selectGroups(
      this.#source.lines,
      candidates,
      own.group === undefined ? [] : [own.group],
    );
    const groups = spans.map((span) => this.#groupAt.get(span) as NamedGroup);
    const opensHomePage = Boolean((agent as Partial<AgentProfile>).alwaysReadsHomePage);
    const ruleSet = this.#ruleSets.getOrInsertComputed(
      `${opensHomePage} ${spans.map(({ from }) => from)}`,
      () => ({
        matcher: opensHomePage ? own : this.#groups.rulesOf(own.group ?? "*", groups, meter),
        rules: groups.flatMap(({ rules }) => rules),
        opensHomePage,
      }),
    );
    const hasRecords = groups.some(({ records }) => records.length > 0);
    if (hasRecords) for (const { from, to } of spans) meter.countBytes(to - from);
    return { ruleSet, own: hasRecords ? own : this.#general, trainingRules: this.#trainingRules };
  }
}
