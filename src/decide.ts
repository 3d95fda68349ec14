import { type Agent, agentChain } from "./base/agent.js";
import { invalidArgument } from "./base/errors.js";
import { knownOptions } from "./base/options.js";
import { namesOf } from "./page/audience.js";
import { describeDirective } from "./page/describe.js";
import { DirectiveList } from "./page/directive-list.js";
import { readHeader } from "./page/header.js";
import { type HeaderInput, toHeaderFields } from "./page/header-input.js";
import type { PageDirectives } from "./page/types.js";
import { combine, forbids } from "./page/vocabulary.js";
import type { AgentRules } from "./robots/agent-rules.js";
import { describeExplanation } from "./robots/describe.js";
import { parseRobotsTxt, type RobotsTxt } from "./robots/robots-txt.js";
import { pageSignals } from "./usage/page-signals.js";
import { robotsSignals } from "./usage/robots-signals.js";
import type { Usage } from "./usage/statements.js";
import { isReadable, weighSignals } from "./usage/weigh.js";

export interface DecideInput {
  url: string | URL;
  agent: Agent;
  /** A parsed file, or a `forAgent` result. Leave it out for "no rules": `undefined` is refused, as it may be an outage. */
  robots?: RobotsTxt | AgentRules;
  /** What `parseMetaRobots` or `parseMetaTags` returned. */
  meta?: PageDirectives | undefined;
  /** The response, its headers, or its `X-Robots-Tag` alone. */
  headers?: HeaderInput;
  /** For `unavailable_after`. @default the current time */
  now?: Date | number | undefined;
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

const INPUTS = ["url", "agent", "robots", "meta", "headers", "now"] as const;
const NO_DIRECTIVES: PageDirectives = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ combine(/* @__PURE__ */ Object.freeze([])),
);
let noRules: AgentRules | undefined;

function rulesOf(input: DecideInput): AgentRules {
  const { robots, agent } = input;
  if (typeof robots?.explain === "function" && "forAgent" in robots) return robots.rulesFor(agent);
  if (typeof agent !== "string") agentChain(agent);
  if (typeof robots?.explain === "function") return robots as AgentRules;
  // `client.robots()` gives `undefined` in an outage, and that must not pass for a site without rules.
  if ("robots" in input)
    invalidArgument("robots", "a parsed file (if it is unreachable, try again later)", robots);
  noRules ??= parseRobotsTxt("").forAgent("*");
  return noRules;
}

/** The first rule that forbids this, in words. */
function forbiddenBy(page: PageDirectives, permission: "index" | "follow" | "archive"): string | undefined {
  const directive = page.directives.find(({ name }) => forbids(name, permission));
  return directive && describeDirective(directive);
}

/** How a page that may be read is listed. Adds its restrictions to `reasons`. */
function listingOf(page: PageDirectives, now: DecideInput["now"], reasons: string[]): Decision["listing"] {
  const { unavailableAfter } = page;
  if (!page.index) reasons.push(`listing: none, by ${forbiddenBy(page, "index")}`);
  const expired = unavailableAfter !== undefined && unavailableAfter.getTime() < Number(now ?? Date.now());
  if (expired) reasons.push(`listing: none, by unavailable_after ${unavailableAfter.toISOString()}`);
  if (!page.follow) reasons.push(`follow: no, by ${forbiddenBy(page, "follow")}`);
  if (!page.archive) reasons.push(`archive: no, by ${forbiddenBy(page, "archive")}`);
  return expired || !page.index ? "none" : "full";
}

/**
 * One answer from robots.txt, meta tags and headers.
 * @example decide({ url: "/a", agent: "ExampleBot", headers: "noindex" }).listing // "none"
 */
export function decide(input: DecideInput): Decision {
  if (typeof input !== "object" || !input) invalidArgument("The input", "an object", input);
  if ("html" in input) invalidArgument("html", "passed as meta: parseMetaRobots(html, agent)", input.html);
  knownOptions(input, INPUTS);
  const { url, agent, meta, headers, now } = input;
  if (meta && !meta.directives) invalidArgument("meta", "what a meta parser returned", meta);
  if (now !== undefined && Number.isNaN(Number(now))) invalidArgument("now", "a Date or milliseconds", now);
  const rules = rulesOf(input);
  const fields = headers === undefined || headers === null ? undefined : toHeaderFields(headers);
  const found = (meta || fields) && new DirectiveList(meta);
  if (found && fields) readHeader(fields, namesOf(agent), found);
  const page = found ? found.toPage() : NO_DIRECTIVES;

  const access = rules.explain(url);
  const crawl = access.allowed;
  const mayRead = isReadable(access);
  const reasons: string[] = [];
  if (access.rule || !mayRead)
    reasons.push(
      `crawl: ${crawl ? "allowed" : "disallowed"}${access.rule ? " by robots.txt" : ","} ${describeExplanation(access)}`,
    );
  const listing = mayRead
    ? listingOf(page, now, reasons)
    : access.reason === "invalid-url"
      ? "none"
      : "url-only";
  if (!mayRead && !page.index)
    reasons.push(`listing: ${forbiddenBy(page, "index")} is never seen, because the page may not be fetched`);
  if (page.truncated) reasons.push("page: too long to read to its end, so a later meta tag would be missed");

  const signals = robotsSignals(rules, url, mayRead);
  // Nothing is granted for a page that may not be fetched.
  const usage = weighSignals(
    found ? signals.concat(pageSignals(page.directives, fields)) : signals,
    mayRead,
    reasons,
  );
  return {
    crawl,
    listing,
    follow: mayRead && page.follow,
    archive: mayRead && page.archive,
    page,
    usage,
    reasons,
  };
}
