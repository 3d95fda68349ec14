import type { AgentRules } from "../robots/agent-rules.js";
import { parseRequestRate, type RequestRate, type TimeWindow } from "../robots/extensions.js";
import type { RobotsTxt } from "../robots/robots-txt.js";
import { openStoredRobotsTxt } from "../robots/stored.js";
import type { Knowledge } from "./robots-refresh.js";
import type { Settings } from "./settings.js";
import { effectiveFile, robotsAccess } from "./status.js";
import type { CheckResult } from "./types.js";

/** Keeps an absurd Crawl-delay within what clocks and stores can hold. */
const MAX_SITE_DELAY_MS = 30 * 24 * 60 * 60 * 1000;

/** An origin whose robots.txt is in hand. */
interface OpenSite {
  readonly validUntil: number;
  readonly robots: RobotsTxt;
  readonly rules: AgentRules;
  readonly rates: readonly RequestRate[];
  readonly heldBytes: number;
  /** Set when a status, not a file, is behind the verdicts. */
  readonly statusReason: "no-robots-txt" | "robots-txt-forbidden" | undefined;
}

/** An origin at which every URL gets the same answer for now. */
interface ClosedSite {
  readonly validUntil: number;
  readonly answer: CheckResult;
}

export type Site = OpenSite | ClosedSite;

export function toSite(
  origin: string,
  { copy, cause, refusal, validMs }: Knowledge,
  settings: Settings,
): Site {
  const validUntil = settings.now() + validMs;
  if (refusal)
    return { validUntil, answer: { verdict: "disallowed", reason: "needs-allowPrivate", message: refusal } };
  if (!copy) {
    // RFC 9309 §2.3.1.4: nothing may be fetched. But this is no Disallow, and the URL must not be dropped.
    const message = `${origin}/robots.txt is unreachable: ${cause}`;
    return {
      validUntil,
      answer: { verdict: "retry-later", reason: "unreachable", retryAt: validUntil, message },
    };
  }
  const { mode, agent, wildcardGroup } = settings;
  const access = robotsAccess(copy.status, mode);
  const forbidden = access === "disallow-all";
  const { robots, rules, heldBytes } = openStoredRobotsTxt(
    { text: effectiveFile(copy.status, copy.body, mode) as string, truncated: copy.truncated === true },
    new URL(`${origin}/robots.txt`),
    mode,
    { token: agent[0] as string, fallbacks: agent.slice(1), wildcardGroup: wildcardGroup || forbidden },
  );
  const statusReason = forbidden ? "robots-txt-forbidden" : access === "parse" ? undefined : "no-robots-txt";
  const rates = rules.records.flatMap(
    ({ key, value }) => (key === "request-rate" && parseRequestRate(value)) || [],
  );
  return { validUntil, robots, rules, rates, heldBytes, statusReason };
}

/** The verdict for an absolute URL at this site. */
export function judge(site: Site, url: string, settings: Settings): CheckResult {
  if ("answer" in site) return { ...site.answer };
  const { allowed, reason, rule } = site.rules.explain(url);
  const verdict = allowed ? "allowed" : "disallowed";
  if (!allowed && settings.alwaysReadsHomePage && /^[^/]*\/\/[^/]*\/$/.test(url))
    return { verdict: "allowed", reason: "home-page" };
  if (site.statusReason && (rule || reason === "no-matching-group"))
    return { verdict, reason: site.statusReason };
  return rule ? { verdict, reason, rule } : { verdict, reason };
}

function isWithin({ from, to }: TimeWindow, now: number): boolean {
  const minute = (now / 60_000) % 1440;
  return from <= to ? minute >= from && minute < to + 1 : minute >= from || minute < to + 1;
}

/** The pause between requests while all is well: ours, or the site's if that is longer. */
export function basePauseMs({ rules, rates }: OpenSite, settings: Settings): number {
  if (!settings.obeysCrawlDelay) return settings.minDelayMs;
  let seconds = rules.crawlDelay ?? 0;
  for (const rate of rates) {
    if (!rate.window || isWithin(rate.window, settings.now()))
      seconds = Math.max(seconds, rate.seconds / rate.requests);
  }
  return Math.max(settings.minDelayMs, Math.min(Math.ceil(seconds * 1000), MAX_SITE_DELAY_MS));
}
