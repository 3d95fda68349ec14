import type { AgentProfile } from "../../base/agent.js";
import type { Opened } from "../../http/download-cache.js";
import type { FileState } from "../../http/file-record.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import { parseRequestRate, type RequestRate, type TimeWindow } from "../../robots/extensions.js";
import type { RobotsTxt } from "../../robots/robots-txt.js";
import { openStoredRobotsTxt } from "../../robots/stored.js";
import type { Mode } from "../../robots/syntax/modes.js";
import { robotsSignals } from "../../usage/robots-signals.js";
import type { Purpose, Signal } from "../../usage/statements.js";
import { isReadable, weighSignals } from "../../usage/weigh.js";
import { NO_USAGE } from "../admission.js";
import { usageRefusal } from "../refusals.js";
import type { CheckResult } from "../types.js";
import { effectiveRobotsTxt, robotsAccess } from "./access.js";
import { BYTES_PER_FILE, type Unavailable, unavailable } from "./site-files.js";

/** Keeps an absurd Crawl-delay within what clocks and stores can hold. */
const MAX_SITE_DELAY_MS = 30 * 24 * 60 * 60 * 1000;

/** How the crawler reads a robots.txt. */
export interface Reader {
  readonly agent: AgentProfile;
  readonly mode: Mode;
}

/** An origin whose robots.txt is in hand. */
export interface Site extends Opened {
  readonly kind: "open";
  readonly robots: RobotsTxt;
  readonly rules: AgentRules;
  readonly rates: readonly RequestRate[];
  /** Set when a status, not a file, is behind the verdicts. */
  readonly statusReason: "no-robots-txt" | "robots-txt-forbidden" | undefined;
  readonly failingSince: number | undefined;
}

export function openSite(
  url: string,
  state: FileState,
  validUntil: number,
  { agent, mode }: Reader,
): Site | Unavailable {
  if (state.kind !== "copy") return unavailable(url, state, validUntil);
  const { status, body, truncated = false } = state.copy;
  const access = robotsAccess(status, mode);
  const forbidden = access === "disallow-all";
  const { robots, rules, heldBytes } = openStoredRobotsTxt(
    { text: effectiveRobotsTxt(status, body, mode), truncated },
    new URL(url),
    mode,
    forbidden ? { ...agent, wildcardGroup: true } : agent,
  );
  return {
    kind: "open",
    validUntil,
    heldBytes: BYTES_PER_FILE + heldBytes,
    robots,
    rules,
    rates: rules.records.flatMap(
      ({ key, value }) => (key === "request-rate" && parseRequestRate(value)) || [],
    ),
    statusReason: forbidden ? "robots-txt-forbidden" : access === "parse" ? undefined : "no-robots-txt",
    failingSince: state.outage?.since,
  };
}

/** The verdict for an absolute URL at this site. `reservations` are those of tdmrep.json. */
export function judge(
  { rules, statusReason }: Site,
  url: string,
  purpose: Purpose | undefined,
  reservations: readonly Signal[],
): CheckResult {
  const access = rules.explain(url);
  const { allowed, reason, rule } = access;
  const mayRead = isReadable(access);
  const signals = robotsSignals(rules, url, mayRead);
  let usage = NO_USAGE;
  if (signals.length + reservations.length > 0) {
    const reasons: string[] = [];
    usage = weighSignals([...signals, ...reservations], mayRead, reasons);
    const refusal = allowed && usageRefusal({ usage, reasons }, purpose);
    if (refusal) return refusal;
  }
  const verdict = allowed ? "allowed" : "disallowed";
  if (statusReason && (rule || reason === "no-matching-group"))
    return { verdict, reason: statusReason, usage };
  return rule ? { verdict, reason, rule, usage } : { verdict, reason, usage };
}

function isWithin({ from, to }: TimeWindow, now: number): boolean {
  const minute = (now / 60_000) % 1440;
  return from <= to ? minute >= from && minute < to + 1 : minute >= from || minute < to + 1;
}

/** The longest pause that Crawl-delay and Request-rate ask for at this time of day. */
export function crawlDelayMs({ rules, rates }: Site, now: number): number {
  let seconds = rules.crawlDelay ?? 0;
  for (const rate of rates) {
    if (!rate.window || isWithin(rate.window, now)) seconds = Math.max(seconds, rate.seconds / rate.requests);
  }
  return Math.min(Math.ceil(seconds * 1000), MAX_SITE_DELAY_MS);
}
