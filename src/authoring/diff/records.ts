import type { BodyInput } from "../../base/text.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import { parseRobotsTxt } from "../../robots/robots-txt.js";
import type { Mode } from "../../robots/syntax/modes.js";
import { robotsSignals } from "../../usage/robots-signals.js";
import { CARRIERS, PURPOSES, type Usage } from "../../usage/statements.js";
import { weighSignals } from "../../usage/weigh.js";
import { examplePath } from "../examples.js";
import type { WorkMeter } from "../work-meter.js";
import type { RecordChange } from "./types.js";

/** What the file says about the URL's use, whether or not it may be fetched: that is a change of its own. */
function usageOf(rules: AgentRules, url: string): Usage {
  return weighSignals(robotsSignals(rules, url, true), true, []);
}

function usagePatterns({ records }: AgentRules): string[] {
  return records
    .filter(({ key, value }) => value[0] === "/" && CARRIERS.some(([carrier]) => carrier === key))
    .map(({ value }) => value.replace(/[ \t].*/s, ""));
}

/** A path for the whole site, and one for each pattern that has a preference of its own. */
export function usageProbes(
  before: AgentRules,
  after: AgentRules,
  trainingPatterns: readonly string[],
): string[] {
  const patterns = ["/", ...usagePatterns(before), ...usagePatterns(after), ...trainingPatterns];
  return patterns
    .filter((pattern) => /^[/*]/.test(pattern))
    .flatMap((pattern) => [examplePath(pattern, "x"), examplePath(`${pattern.replace(/\$$/, "")}*`, "x")]);
}

export function compareRecords(
  agent: string,
  before: AgentRules,
  after: AgentRules,
  urls: readonly string[],
  meter: WorkMeter,
): RecordChange[] {
  const changes: RecordChange[] = [];
  if (before.crawlDelay !== after.crawlDelay)
    changes.push({ kind: "crawl-delay", agent, before: before.crawlDelay, after: after.crawlDelay });
  meter.countBytes(4 * (before.records.length + after.records.length));
  // One example is enough for each way in which a use can change.
  const shown = new Set<string>();
  for (const url of urls) {
    if (meter.isSpent) break;
    const [old, now] = [before, after].map((rules) => meter.measure(url, () => usageOf(rules, url))) as [
      Usage,
      Usage,
    ];
    for (const use of PURPOSES) {
      const way = `${use} ${old[use]} ${now[use]}`;
      if (old[use] !== now[use] && !shown.has(way))
        changes.push({ kind: "usage", agent, url, use, before: old[use], after: now[use] });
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
