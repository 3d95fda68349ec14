// What the caller asks the writer for, checked and spelt as it will stand in the file.

import { type AgentProfile, isProfile, productToken } from "../../base/agent.js";
import { invalidOption, throwMistake } from "../../base/errors.js";
import { booleanOption, knownOptions } from "../../base/options.js";
import { nearestWord } from "../../base/spelling.js";
import { parseUrl, urlText } from "../../base/url.js";
import { findCrawler } from "../../crawlers/find.js";
import { crawlers } from "../../crawlers/table.js";
import { CRAWLER_PURPOSES, type CrawlerPurpose } from "../../crawlers/types.js";
import { PURPOSES, SIGNAL_LABELS, USAGE_LABELS, type Usage } from "../../usage/statements.js";
import { listOption } from "../arguments.js";

export interface GroupPolicy {
  /** Product tokens, profiles, or `"*"` for every crawler that has no group. */
  agents: readonly (string | AgentProfile)[];
  /** Paths or patterns: `*` is a wildcard, and a final `$` marks the end. */
  allow?: readonly string[] | undefined;
  disallow?: readonly string[] | undefined;
  /** In seconds. */
  crawlDelay?: number | undefined;
  /** Whether a named group repeats the rules and the delay of `*`, which it would otherwise lose. @default true */
  inherit?: boolean | undefined;
}

export interface RobotsPolicy {
  groups?: readonly GroupPolicy[] | undefined;
  /** Crawlers to keep out of the whole site: purposes or tokens of the crawlers table, or profiles. */
  block?: readonly (CrawlerPurpose | (string & {}) | AgentProfile)[] | undefined;
  /** What the content may be used for. */
  usage?: Partial<Usage> | undefined;
  sitemaps?: readonly (string | URL)[] | undefined;
}

/** All that was asked for one name. */
export interface AgentPolicy {
  readonly name: string;
  readonly allow: Set<string>;
  readonly disallow: Set<string>;
  crawlDelay: number | undefined;
  inherit: boolean;
}

const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;

function spellName(agent: string | AgentProfile): string {
  const name = isProfile(agent) ? agent.token : agent;
  const isToken = typeof name === "string" && /^[\w.-]+$/.test(name) && productToken(name) === name;
  if (isToken || name === "*" || Object.hasOwn(crawlers, name)) return name;
  return throwMistake("invalid-agent", "An agent", 'a product token such as "ExampleBot", or "*"', agent);
}

function spellPatterns(option: string, paths: readonly string[] | undefined): string[] {
  // An empty rule matches nothing, so it needs no line.
  return listOption(option, paths)
    .filter((path) => path !== "")
    .map((path) => {
      if (typeof path !== "string" || !/^[/*]/.test(path) || LINE_BREAK.test(path))
        invalidOption(`Each path of ${option}`, 'one line that starts with "/" or "*"', path);
      // Only what a browser escapes too, so that crawlers which compare raw bytes agree, and an unfinished escape.
      return path.toWellFormed().replace(/[^!-~]+|["#<>]|%(?=[\da-f]?(?:\*|$))/gi, encodeURIComponent);
    });
}

function blockedTokens(target: string | AgentProfile): string[] {
  if (typeof target !== "string") return [spellName(target)];
  const purpose = CRAWLER_PURPOSES.find((known) => known === target.toLowerCase());
  const found = purpose
    ? Object.values(crawlers).filter(({ purposes }) => purposes.includes(purpose))
    : [/^[^\s,]+$/.test(target) ? findCrawler(target) : undefined];
  return found.map((crawler) => {
    if (crawler) return crawler.token;
    const nearest = nearestWord(target, [...CRAWLER_PURPOSES, ...Object.keys(crawlers)], 3) ?? "ai-training";
    return invalidOption(
      "Each of block",
      `a purpose or a known crawler, such as "${nearest}" (for any other name, or "*", write a group that disallows "/")`,
      target,
    );
  });
}

/** One policy for each name, with that of `*` first. Groups that share a name add up (RFC 9309 §2.2.1). */
export function readAgentPolicies({ groups, block }: RobotsPolicy): AgentPolicy[] {
  const policies = new Map<string, AgentPolicy>();
  const policyOf = (name: string): AgentPolicy =>
    policies.getOrInsert(name.toLowerCase(), {
      name,
      allow: new Set(),
      disallow: new Set(),
      crawlDelay: undefined,
      inherit: true,
    });
  policyOf("*");
  for (const group of listOption("groups", groups)) {
    const { agents, allow, disallow, crawlDelay, inherit } = knownOptions(group, [
      "agents",
      "allow",
      "disallow",
      "crawlDelay",
      "inherit",
    ]);
    const names = listOption("agents", agents).map(spellName);
    if (names.length === 0) invalidOption("agents", "a list of at least one name", agents);
    if (crawlDelay !== undefined && !(Number.isFinite(crawlDelay) && crawlDelay >= 0))
      invalidOption("crawlDelay", "a number of seconds", crawlDelay);
    const [allowed, disallowed] = [spellPatterns("allow", allow), spellPatterns("disallow", disallow)];
    for (const policy of names.map(policyOf)) {
      for (const pattern of allowed) policy.allow.add(pattern);
      for (const pattern of disallowed) policy.disallow.add(pattern);
      if (crawlDelay !== undefined) policy.crawlDelay = Math.max(policy.crawlDelay ?? 0, crawlDelay);
      if (booleanOption("inherit", inherit) === false) policy.inherit = false;
    }
  }
  for (const token of listOption("block", block).flatMap(blockedTokens)) policyOf(token).disallow.add("/");
  return [...policies.values()];
}

/** The same preferences in both vocabularies, since a crawler may know only one. */
export function spellUsage(usage: RobotsPolicy["usage"]): string[] {
  const given = knownOptions(usage, PURPOSES);
  const stated = PURPOSES.flatMap((purpose, place) => {
    const preference = given[purpose];
    if (preference === undefined) return [];
    if (preference !== "allowed" && preference !== "disallowed")
      invalidOption(`usage.${purpose}`, '"allowed" or "disallowed"', preference);
    return { place, isAllowed: preference === "allowed" };
  });
  const spell = (labels: readonly string[], yes: string, no: string): string =>
    stated.map(({ place, isAllowed }) => `${labels[place]}=${isAllowed ? yes : no}`).join(", ");
  if (stated.length === 0) return [];
  return [
    `Content-Signal: ${spell(SIGNAL_LABELS, "yes", "no")}`,
    `Content-Usage: ${spell(USAGE_LABELS, "y", "n")}`,
  ];
}

export function spellSitemaps(sitemaps: RobotsPolicy["sitemaps"]): string[] {
  const lines = listOption("sitemaps", sitemaps).map((sitemap) => {
    // The URL parser would drop a line break, and so join two addresses into one.
    const url = LINE_BREAK.test(urlText(sitemap)) ? undefined : parseUrl(sitemap);
    if (!url) invalidOption("Each of sitemaps", "an absolute URL on one line", sitemap);
    return `Sitemap: ${url.href.replaceAll("#", "%23")}`;
  });
  return [...new Set(lines)];
}
