import type { Agent } from "./base/agent.js";
import { invalidArgument } from "./base/errors.js";
import { namesOf } from "./page/audience.js";
import { describeDirective } from "./page/describe.js";
import { type HeaderInput, isBareHeader, readHeader } from "./page/header.js";
import type { PageDirectives } from "./page/types.js";
import { combine, forbids } from "./page/vocabulary.js";
import type { AgentRules } from "./robots/agent-rules.js";
import { describeExplanation } from "./robots/describe.js";
import { parseRobotsTxt, type RobotsTxt } from "./robots/robots-txt.js";
import { pageSignals } from "./usage/page-signals.js";
import { robotsSignals } from "./usage/robots-signals.js";
import type { Usage } from "./usage/statements.js";
import { weighSignals } from "./usage/weigh.js";

export interface DecideInput {
  url: string | URL;
  agent: Agent;
  /** A parsed file, or a `forAgent` result. */
  robots?: RobotsTxt | AgentRules;
  /** What `parseMetaRobots` or `parseMetaTags` returned. */
  meta?: PageDirectives;
  /** The response's headers, or its `X-Robots-Tag` alone. */
  headers?: HeaderInput;
  /** For `unavailable_after`. @default the current time */
  now?: Date | number;
}

export interface Decision {
  /** Whether robots.txt lets the URL be fetched. */
  readonly crawl: boolean;
  /** How it may appear in results. */
  readonly listing: "full" | "url-only" | "none";
  /** Whether its links may be followed. */
  readonly follow: boolean;
  /** Whether a copy may be kept and shown. */
  readonly archive: boolean;
  readonly page: PageDirectives;
  readonly usage: Usage;
  /** For people: the line, tag or header behind each answer that is not the default. */
  readonly reasons: readonly string[];
}

let noRules: AgentRules | undefined;

function rulesOf({ robots, agent }: DecideInput): AgentRules {
  noRules ??= parseRobotsTxt("").forAgent("*");
  const given = robots ?? noRules;
  if (typeof given.explain !== "function") invalidArgument("robots", "what parseRobotsTxt returned", robots);
  return "forAgent" in given ? given.rulesFor(agent) : given;
}

/** The first rule that forbids this, in words. */
function forbiddenBy(page: PageDirectives, permission: "index" | "follow" | "archive"): string | undefined {
  const directive = page[permission]
    ? undefined
    : page.directives.find(({ name }) => forbids(name, permission));
  return directive && describeDirective(directive);
}

/**
 * One answer from robots.txt, meta tags and headers.
 * @example decide({ url: "/a", agent: "ExampleBot", headers: "noindex" }).listing // "none"
 */
export function decide(input: DecideInput): Decision {
  const { url, agent, meta, headers, now } = input ?? invalidArgument("The input", "an object", input);
  if ("html" in input) invalidArgument("html", "passed as meta: parseMetaRobots(html, agent)", input.html);
  if (meta && !meta.directives) invalidArgument("meta", "what a meta parser returned", meta);
  if (Number.isNaN(Number(now ?? 0))) invalidArgument("now", "a Date or milliseconds", now);
  const page = combine(
    [...(meta?.directives ?? []), ...readHeader(headers, namesOf(agent))],
    meta?.truncated,
  );
  const rules = rulesOf(input);
  const access = rules.explain(url);
  const crawl = access.allowed;
  const reasons: string[] = [];
  if (access.rule || !crawl) {
    reasons.push(
      `crawl: ${crawl ? "allowed" : "disallowed"}${access.rule ? " by robots.txt" : ","} ${describeExplanation(access)}`,
    );
  }

  let listing: Decision["listing"] = "full";
  if (!crawl) {
    listing = access.reason === "invalid-url" ? "none" : "url-only";
    if (!page.index)
      reasons.push(
        `listing: ${forbiddenBy(page, "index")} is never seen, because the page may not be fetched`,
      );
  } else {
    const { unavailableAfter } = page;
    if (!page.index) reasons.push(`listing: none, by ${forbiddenBy(page, "index")}`);
    const expired = unavailableAfter !== undefined && unavailableAfter.getTime() < Number(now ?? Date.now());
    if (expired) reasons.push(`listing: none, by unavailable_after ${unavailableAfter.toISOString()}`);
    if (expired || !page.index) listing = "none";
    for (const permission of ["follow", "archive"] as const) {
      if (!page[permission]) reasons.push(`${permission}: no, by ${forbiddenBy(page, permission)}`);
    }
  }
  if (page.truncated) reasons.push("page: too long to read to its end, so a later meta tag would be missed");

  const fields = headers && !isBareHeader(headers) ? headers : undefined;
  const signals = [...robotsSignals(rules, url, crawl), ...pageSignals(page.directives, fields)];
  // Nothing is granted for a page that may not be fetched.
  const usage = weighSignals(signals, crawl, reasons);
  return {
    crawl,
    listing,
    follow: crawl && page.follow,
    archive: crawl && page.archive,
    page,
    usage,
    reasons,
  };
}
