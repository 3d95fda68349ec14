import { type Agent, agentChain, isProfile } from "../base/agent.js";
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
  if (wildcardGroup ?? takesWildcardGroup(agent)) names.push("*");
  return new AgentRules(source, selectGroups(lines, groups, names));
}

function takesWildcardGroup(agent: Agent): boolean {
  return !isProfile(agent) || agent.wildcardGroup !== false;
}

/** A parsed robots.txt. */
export class RobotsTxt {
  readonly #source: Source;
  #groups: readonly Group[] | undefined;
  #records: readonly OtherRecord[] | undefined;
  #sitemaps: readonly string[] | undefined;
  #remembered: Map<string, AgentRules> | undefined;
  #last:
    | { readonly chain: readonly string[]; readonly wildcardGroup: boolean; readonly rules: AgentRules }
    | undefined;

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
    const last = this.#last;
    if (
      typeof agent === "string" &&
      last?.wildcardGroup &&
      last.chain.length === 1 &&
      last.chain[0] === agent
    )
      return last.rules;
    const chain = agentChain(agent);
    const wildcardGroup = takesWildcardGroup(agent);
    const isLast = last?.wildcardGroup === wildcardGroup && last.chain.length === chain.length;
    if (isLast && chain.every((name, index) => name === last.chain[index])) return last.rules;
    if (!this.#remembered || this.#remembered.size >= MAX_REMEMBERED_AGENTS) this.#remembered = new Map();
    const key = JSON.stringify([chain, wildcardGroup]);
    const rules = this.#remembered.get(key) ?? selectRules(this.#source, agent);
    this.#remembered.set(key, rules);
    this.#last = { chain: [...chain], wildcardGroup, rules };
    return rules;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](
    depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ): string {
    const { lines, url, truncated } = this.#source;
    const shown = { mode: lines.dialect.mode, url, truncated, groups: this.groups, sitemaps: this.sitemaps };
    // Two more levels reach the rules.
    return `RobotsTxt ${inspect(shown, { ...options, depth: depth === null ? depth : depth + 2 })}`;
  }
}

/**
 * Parses a robots.txt. Any body parses; only a bad option throws.
 * @example parseRobotsTxt("User-agent: *\nDisallow: /cart").isAllowed("/cart/1", "ExampleBot") // false
 */
export function parseRobotsTxt(body: BodyInput, options?: ParseOptions | null): RobotsTxt {
  return new RobotsTxt(readSource(body, options));
}
