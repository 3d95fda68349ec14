import type { Agent } from "../base/agent.js";
import { invalidArgument } from "../base/errors.js";
import { parseUrl } from "../base/url.js";
import type { RobotsTxt } from "./robots-txt.js";
import type { OtherRecord } from "./syntax/groups.js";

/** A time of day, in minutes after midnight UTC. A window that crosses midnight has `to` below `from`. */
export interface TimeWindow {
  readonly from: number;
  readonly to: number;
}

/** At most `requests` documents in `seconds`. */
export interface RequestRate {
  readonly requests: number;
  readonly seconds: number;
  readonly window?: TimeWindow;
}

/** Query parameters that do not change the content of the pages under `path`. */
export interface CleanParam {
  readonly params: readonly string[];
  readonly path?: string;
}

export type Located<Value> = Value & { readonly line: number };

export interface Extensions {
  readonly requestRates: readonly Located<RequestRate>[];
  readonly visitTimes: readonly Located<TimeWindow>[];
  /** The RSL licences that apply to the agent. */
  readonly licenses: readonly Located<{ readonly url: string }>[];
  /** Every licence in the file, whichever group it stands in. */
  readonly allLicenses: readonly Located<{ readonly url: string }>[];
  /** The preferred mirror, as `[https://]name[:port]`. */
  readonly host: string | undefined;
  readonly cleanParams: readonly Located<CleanParam>[];
}

const SECONDS_PER_UNIT: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

function parseWindow(text: string): TimeWindow | undefined {
  const found =
    /^([01]\d|2[0-4]):?([0-5]\d)(?:\s*-\s*|\s+)([01]\d|2[0-4]):?([0-5]\d)(?:\s*(?:utc|gmt))?$/i.exec(text);
  if (!found) return undefined;
  const from = Number(found[1]) * 60 + Number(found[2]);
  const to = Number(found[3]) * 60 + Number(found[4]);
  return from <= 1440 && to <= 1440 ? { from, to } : undefined;
}

export function parseRequestRate(text: string): RequestRate | undefined {
  if (text.length > 100) return undefined;
  const [, count, period, unit = "s", times] =
    /^(\d{1,9})\s*\/\s*(\d{1,9}(?:\.\d+)?)?([smhd])?(?:\s+(\S.*))?$/i.exec(text) ?? [];
  const requests = Number(count);
  const seconds =
    Number(period ?? (/\/\s*[smhd]/i.test(text) ? 1 : 0)) * (SECONDS_PER_UNIT[unit.toLowerCase()] as number);
  if (!(requests > 0 && seconds > 0)) return undefined;
  if (times === undefined) return { requests, seconds };
  const window = parseWindow(times);
  return window && { requests, seconds, window };
}

function parseLicense(url: string): { url: string } | undefined {
  return parseUrl(url) && { url };
}

function parseCleanParam(text: string): CleanParam | undefined {
  const [, names, path] = (text.length <= 500 && /^([^\s/]+)(?:\s+([/*][\w./*-]*))?$/.exec(text)) || [];
  const params = names?.split("&").filter(Boolean) ?? [];
  return params.length === 0 ? undefined : path ? { params, path } : { params };
}

/** A host name, not an address, a path or a list. */
function isHost(text: string): boolean {
  const name = /^(?:https?:\/\/)?([^\s,/?#@\\[]+)\/?$/i.exec(text)?.[1];
  return /^[^.].*\.[a-z][\w-]*$/.test((name && parseUrl(`http://${name}`)?.hostname) ?? "");
}

function readAll<Value>(
  records: readonly OtherRecord[],
  key: string,
  parse: (text: string) => Value | undefined,
): Located<Value>[] {
  return records.flatMap((record) => {
    const value = record.key === key ? parse(record.value) : undefined;
    return value ? [{ ...value, line: record.line }] : [];
  });
}

/**
 * Reads Request-rate, Visit-time, License, Host and Clean-param. Invalid lines are left out.
 * @param agent Whose group-level lines to read; by default, those of the `*` group.
 */
export function readExtensions(robots: RobotsTxt, agent: Agent = "*"): Extensions {
  if (typeof robots?.forAgent !== "function")
    invalidArgument("robots", "what parseRobotsTxt returned", robots);
  const own = robots.forAgent(agent).records;
  const ownLicenses = readAll(own, "license", parseLicense);
  const allLicenses = readAll(robots.records, "license", parseLicense);
  const groups = allLicenses.length > 0 ? robots.groups : [];
  const last = groups.at(-1);
  const above = allLicenses.filter(({ line }) => line < (groups[0]?.agents[0]?.line ?? Infinity));
  // RSL's guide calls the line global, and sites put it last, as they do Sitemap.
  const below = allLicenses.filter(
    ({ line }) => line > (last?.rules.at(-1)?.line ?? last?.agents.at(-1)?.line ?? 0),
  );
  return {
    requestRates: readAll(own, "request-rate", parseRequestRate),
    visitTimes: readAll(own, "visit-time", parseWindow),
    // RSL 1.0 §4.4: a group's own licences replace those outside any group.
    licenses: [ownLicenses, above].find((found) => found.length > 0) ?? below,
    allLicenses,
    host: robots.records.find(({ key, value }) => key === "host" && isHost(value))?.value.replace(/\/$/, ""),
    cleanParams: readAll(robots.records, "clean-param", parseCleanParam),
  };
}
