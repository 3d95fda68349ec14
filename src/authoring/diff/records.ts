import type { BodyInput } from "../../base/text.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import { parseRobotsTxt } from "../../robots/robots-txt.js";
import type { Mode } from "../../robots/syntax/modes.js";
import { usagePath } from "../../usage/robots-signals.js";
import { CARRIERS, PURPOSES, type Usage } from "../../usage/statements.js";
import { examplePath } from "../examples.js";
import { usageOf } from "../usage.js";
import type { WorkMeter } from "../work-meter.js";
import type { Side } from "./reading.js";
import type { RecordChange } from "./types.js";

type WithoutAgent<Change> = Change extends { agent: string } ? Omit<Change, "agent"> : never;
export type AgentChange = WithoutAgent<RecordChange>;

/** Reading or trying a usage line takes about as long as indexing this many bytes of rules. */
const BYTES_PER_RECORD = 128;

function usagePatterns({ records }: AgentRules): string[] {
  return records
    .filter(({ key }) => CARRIERS.some(([carrier]) => carrier === key))
    .flatMap(({ value }) => usagePath(value) || []);
}

/** A path for the whole site, and two for each pattern that has a preference of its own. */
function usageProbes(sides: readonly Side[]): string[] {
  return [
    "/",
    ...sides.flatMap(({ own, trainingRules }) => [
      ...usagePatterns(own),
      ...trainingRules.map(({ pattern }) => pattern),
    ]),
  ]
    .filter((pattern) => /^[/*]/.test(pattern))
    .flatMap((pattern) => [examplePath(pattern, "x"), examplePath(`${pattern.replace(/\$$/, "")}*`, "x")]);
}

/** The delay and the usage that change for an agent, on the given URLs or else on examples. */
export function compareRecords(
  old: Side,
  now: Side,
  givenUrls: readonly string[] | undefined,
  meter: WorkMeter,
): AgentChange[] {
  const changes: AgentChange[] = [];
  const [before, after] = [old.own.crawlDelay, now.own.crawlDelay];
  if (before !== after) changes.push({ kind: "crawl-delay", before, after });
  // One example is enough for each way in which a use can change.
  const shown = new Set<string>();
  meter.countBytes(BYTES_PER_RECORD * (old.own.records.length + now.own.records.length));
  for (const url of givenUrls ?? usageProbes([old, now])) {
    if (meter.isSpent) break;
    meter.countBytes(BYTES_PER_RECORD);
    // Whether the URL may be fetched is a change of its own, and is left aside here.
    const [was, is] = [old, now].map(({ own }) => meter.measure(url, () => usageOf(own, url, true))) as [
      Usage,
      Usage,
    ];
    for (const use of PURPOSES) {
      const way = `${use} ${was[use]} ${is[use]}`;
      if (was[use] !== is[use] && !shown.has(way))
        changes.push({ kind: "usage", url, use, before: was[use], after: is[use] });
      shown.add(way);
    }
  }
  return changes;
}

export function compareSitemaps(before: BodyInput, after: BodyInput, mode: Mode): RecordChange[] {
  const [old, now] = [
    new Set(parseRobotsTxt(before, { mode }).sitemaps),
    new Set(parseRobotsTxt(after, { mode }).sitemaps),
  ];
  return [...old.symmetricDifference(now)].map((url) => ({
    kind: "sitemap",
    url,
    before: old.has(url),
    after: now.has(url),
  }));
}
