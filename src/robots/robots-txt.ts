import { type Agent, agentChain, isProfile } from "../base/agent.js";
import { plainPathStart, spellsOrigin } from "../base/plain-url.js";
import type { Body } from "../base/text.js";
import { parseUrl } from "../base/url.js";
import { AgentRules } from "./agent-rules.js";
import { readGroup, readRecords } from "./groups.js";
import { MAX_REMEMBERED_AGENTS } from "./limits.js";
import { selectGroups } from "./selection.js";
import { readSource, type Source } from "./source.js";
import type { AgentOptions, Explanation, Group, OtherRecord, ParseOptions } from "./types.js";

/** A parsed robots.txt. */
export class RobotsTxt {
  readonly #source: Source;
  #groups: readonly Group[] | undefined;
  #records: readonly OtherRecord[] | undefined;
  #sitemaps: readonly string[] | undefined;
  #remembered: Map<string, AgentRules> | undefined;
  #last: { readonly chain: readonly string[]; readonly rules: AgentRules } | undefined;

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
    const { url } = this.#source;
    this.#sitemaps ??= [
      ...new Set(
        this.records
          .filter(({ key, value }) => key === "sitemap" && value)
          .map(({ value }) => (url && !/^\w+:\/\//.test(value) && parseUrl(value, url)?.href) || value),
      ),
    ];
    return this.#sitemaps;
  }

  /** Whether this file governs the URL: the same scheme, host and port. Without the `url` option, any valid URL. */
  covers(url: string | URL): boolean {
    if (`${url}`[0] === "/") return true;
    if (SHORTCUTS) {
      const start = plainPathStart(`${url}`);
      const own = this.#source.origin;
      if (own ? spellsOrigin(`${url}`, start, own) : start > 0) return true;
    }
    const origin = parseUrl(url)?.origin;
    return origin !== undefined && origin === (this.#source.origin ?? origin);
  }

  /** The rules for one crawler: a token, a whole User-Agent header, or a fallback chain. */
  forAgent(agent: Agent, options?: AgentOptions): AgentRules {
    const { lines, groups } = this.#source;
    const names: string[] = [];
    for (const member of agentChain(agent)) {
      const name = lines.dialect.nameOf(member);
      if (name !== "*") names.push(name);
    }
    // RFC 9309 §2.2.1: the "*" group applies only when no group names the crawler.
    if (options?.wildcardGroup ?? (!isProfile(agent) || agent.wildcardGroup !== false)) names.push("*");
    return new AgentRules(this.#source, selectGroups(lines, groups, names));
  }

  /** Shorthand for `forAgent(agent).isAllowed(url)`. */
  isAllowed(url: string | URL, agent: Agent): boolean {
    return this.rulesFor(agent).isAllowed(url);
  }

  /** Shorthand for `forAgent(agent).explain(url)`. */
  explain(url: string | URL, agent: Agent): Explanation {
    return this.rulesFor(agent).explain(url);
  }

  /** @internal `forAgent`, remembered, so that a loop indexes each agent's rules once. */
  rulesFor(agent: Agent): AgentRules {
    if (SHORTCUTS && this.#last && isSameAgent(this.#last.chain, agent)) return this.#last.rules;
    const chain = agentChain(agent);
    const key = JSON.stringify(chain);
    if (!this.#remembered || this.#remembered.size >= MAX_REMEMBERED_AGENTS) this.#remembered = new Map();
    const rules = this.#remembered.get(key) ?? this.forAgent(chain);
    this.#remembered.set(key, rules);
    if (SHORTCUTS) this.#last = { chain: [...chain], rules };
    return rules;
  }
}

function isSameAgent(chain: readonly string[], agent: Agent): boolean {
  if (typeof agent === "string") return chain.length === 1 && chain[0] === agent;
  return (
    Array.isArray(agent) &&
    chain.length === agent.length &&
    chain.every((name, index) => name === agent[index])
  );
}

/** A file that was cut to its size limit before it was stored, so that no limit applies again. */
export function parseStoredRobotsTxt(text: string, options: ParseOptions, truncated: boolean): RobotsTxt {
  return new RobotsTxt({
    ...readSource(text, { ...options, maxBytes: Number.POSITIVE_INFINITY }),
    truncated,
  });
}

/** An upper estimate of the memory that a parsed file holds once one agent's rules and usage lines are indexed. */
export function estimateHeldBytes(text: string): number {
  return text.length * 4 + text.split("\n").length * 16;
}

/**
 * Parses a robots.txt. Any body parses; only a bad option throws.
 * @example parseRobotsTxt("User-agent: *\nDisallow: /cart").isAllowed("/cart/1", "ExampleBot") // false
 */
export function parseRobotsTxt(body: Body, options?: ParseOptions): RobotsTxt {
  return new RobotsTxt(readSource(body, options));
}
