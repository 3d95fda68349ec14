import { type Agent, type AgentProfile, agentChain } from "../base/agent.js";
import { booleanOption, knownOptions } from "../base/options.js";
import { plainPathStart, spellsOrigin } from "../base/plain-url.js";
import type { BodyInput } from "../base/text.js";
import { parseUrl, urlText } from "../base/url.js";
import { AgentRules } from "./agent-rules.js";
import { type Group, type OtherRecord, readGroup, readRecords } from "./syntax/groups.js";
import { selectGroups } from "./syntax/selection.js";
import { type ParseOptions, readSource, type Source } from "./syntax/source.js";
import type { AgentOptions, Explanation } from "./types.js";

/** A server may pass each visitor's User-Agent, so the shorthand's memory is bounded. */
const MAX_REMEMBERED_AGENTS = 256;

/** The rules of a scanned file for one crawler. */
export function selectRules(source: Source, agent: Agent, wildcardGroup?: boolean): AgentRules {
  const { lines, groups } = source;
  const names: string[] = [];
  for (const member of agentChain(agent)) {
    const name = lines.dialect.nameOf(member);
    if (name !== "*") names.push(name);
  }
  // RFC 9309 §2.2.1: the "*" group applies only when no group names the crawler.
  const profile = agent as Partial<AgentProfile>;
  if ((wildcardGroup ?? profile.wildcardGroup) !== false) names.push("*");
  return new AgentRules(source, selectGroups(lines, groups, names), profile.alwaysReadsHomePage);
}

/** A parsed robots.txt. */
export class RobotsTxt {
  readonly #source: Source;
  #groups: readonly Group[] | undefined;
  #records: readonly OtherRecord[] | undefined;
  #sitemaps: readonly string[] | undefined;
  #remembered: Map<string, AgentRules> | undefined;

  /** @internal */
  constructor(source: Source) {
    this.#source = source;
  }

  /** Whether the body was longer than `maxBytes`. */
  get truncated(): boolean {
    return this.#source.truncated;
  }

  /** Every group in file order, unmerged, with line numbers. */
  get groups(): readonly Group[] {
    const { lines, groups } = this.#source;
    this.#groups ??= groups.map((span) => readGroup(lines, span));
    return this.#groups;
  }

  /** Every line that is neither an agent nor a rule, inside a group or not. */
  get records(): readonly OtherRecord[] {
    const { lines } = this.#source;
    this.#records ??= readRecords(lines, 0, lines.count);
    return this.#records;
  }

  /** Sitemap addresses in file order, without duplicates; relative ones are resolved against the `url` option. */
  get sitemaps(): readonly string[] {
    const { lines, url } = this.#source;
    this.#sitemaps ??= [
      ...new Set(
        readRecords(lines, 0, lines.count, "s")
          .filter(({ key, value }) => key === "sitemap" && value)
          .map(({ value }) => (url && !/^\w+:\/\//.test(value) && parseUrl(value, url)?.href) || value),
      ),
    ];
    return this.#sitemaps;
  }

  /** Whether this file governs the URL: the same scheme, host and port. Without the `url` option, any valid URL. */
  readonly covers = (url: string | URL): boolean => {
    const text = urlText(url);
    const own = this.#source.origin;
    const start = plainPathStart(text);
    if (own ? spellsOrigin(text, start, own) : start > 0) return true;
    // The parser reads "//host" and "/\host" as links to that host.
    const origin = parseUrl(text, text[0] === "/" ? (own ?? "https://example.com") : undefined)?.origin;
    return origin !== undefined && origin === (own ?? origin);
  };

  /** The rules for one crawler: a token, a whole User-Agent header, a fallback chain, or a profile. */
  forAgent(agent: Agent, options?: AgentOptions | null): AgentRules {
    const { wildcardGroup } = knownOptions(options, ["wildcardGroup"]);
    return selectRules(this.#source, agent, booleanOption("wildcardGroup", wildcardGroup));
  }

  /** Shorthand for `forAgent(agent).isAllowed(url)`. */
  readonly isAllowed = (url: string | URL, agent: Agent): boolean => this.rulesFor(agent).isAllowed(url);

  /** Shorthand for `forAgent(agent).explain(url)`. */
  readonly explain = (url: string | URL, agent: Agent): Explanation => this.rulesFor(agent).explain(url);

  /** @internal `forAgent`, remembered, so that a loop indexes each agent's rules once. */
  rulesFor(agent: Agent): AgentRules {
    // No name holds a line feed, so no two agents have one key.
    const { wildcardGroup, alwaysReadsHomePage } = (agent ?? {}) as Partial<AgentProfile>;
    const key =
      typeof agent === "string"
        ? agent
        : [...agentChain(agent), wildcardGroup, alwaysReadsHomePage].join("\n");
    let rules = this.#remembered?.get(key);
    if (!rules) {
      rules = selectRules(this.#source, agent);
      if (!this.#remembered || this.#remembered.size >= MAX_REMEMBERED_AGENTS) this.#remembered = new Map();
      this.#remembered.set(key, rules);
    }
    return rules;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    // As text, since a console does not show objects this deep.
    const groups = this.groups.map(
      ({ agents, rules }) =>
        `${agents.map(({ name }) => name)}: ${rules.map(({ type, pattern }) => `${type} ${pattern}`)}`,
    );
    return { groups, sitemaps: this.sitemaps, truncated: this.truncated };
  }
}

/**
 * Parses a robots.txt. Any body parses; only a bad option throws.
 * @example parseRobotsTxt("User-agent: *\nDisallow: /cart").isAllowed("/cart/1", "ExampleBot") // false
 */
export function parseRobotsTxt(body: BodyInput, options?: ParseOptions | null): RobotsTxt {
  return new RobotsTxt(readSource(body, options));
}
