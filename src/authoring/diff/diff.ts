import { type Agent, agentChain, isProfile } from "../../base/agent.js";
import { booleanOption, knownOptions } from "../../base/options.js";
import { type BodyInput, sizeOf } from "../../base/text.js";
import { findCrawler } from "../../crawlers/find.js";
import type { CrawlerProfile } from "../../crawlers/types.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import { dialectOf, type Mode } from "../../robots/syntax/modes.js";
import { listOption, urlOption } from "../arguments.js";
import { WorkMeter } from "../work-meter.js";
import { Reading } from "./reading.js";
import { type AgentChange, compareRecords, compareSitemaps } from "./records.js";
import type { DiffOptions, RecordChange, RobotsDiff, VerdictChange } from "./types.js";
import { RuleComparer } from "./verdicts.js";

/** Past this many examples, each further agent gets one for a loss and one for a gain. */
const MAX_EXAMPLES = 20_000;

/** `*` and each name of these files, once. */
function namedAgents(readings: readonly Reading[]): string[] {
  const names = new Map([["*", "*"]]);
  for (const name of readings.flatMap((reading) => reading.names))
    names.getOrInsert(name.toLowerCase(), name);
  return [...names.values()];
}

/**
 * Compares what two robots.txt files mean, and gives example URLs whose verdict changes.
 * @example diffRobotsTxt("", "User-agent: *\nDisallow: /a").changes[0].url // "/a"
 */
export function diffRobotsTxt(before: BodyInput, after: BodyInput, options?: DiffOptions | null): RobotsDiff {
  const { agents, urls, mode, profiles } = knownOptions(options, ["agents", "urls", "mode", "profiles"]);
  const looksUp = booleanOption("profiles", profiles);
  const givenUrls =
    urls === undefined ? urls : listOption("urls", urls).map((url) => urlOption("Each of urls", url));
  const readings = new Map<Mode, [Reading, Reading]>();
  const read = (as: Mode): [Reading, Reading] =>
    readings.getOrInsertComputed(as, () => [new Reading(before, as), new Reading(after, as)]);
  const size = Math.min(sizeOf(before) + sizeOf(after), 2 * dialectOf("rfc9309").maxBytes);
  // The caller's own list is always checked whole.
  const meter = new WorkMeter(size, givenUrls ? Number.POSITIVE_INFINITY : 4);
  const comparer = new RuleComparer(meter, givenUrls);
  const recordChanges = new Map<AgentRules, Map<AgentRules, AgentChange[]>>();
  const changes: VerdictChange[] = [];
  const records: RecordChange[][] = [];
  let exact = true;

  // A legacy agent line is free text, so its names are taken as the RFC reads them.
  const compared: Agent[] =
    agents === undefined
      ? namedAgents(read(mode === "google" ? mode : "rfc9309"))
      : listOption("agents", agents);
  for (const given of compared) {
    if (meter.isSpent) break;
    const agent = (looksUp && typeof given === "string" && findCrawler(given)) || given;
    const name = agentChain(agent)[0] as string;
    const dialect = dialectOf(
      mode ?? (isProfile(agent) ? (agent as CrawlerProfile).mode : undefined) ?? "rfc9309",
    );
    const [oldFile, newFile] = read(dialect.mode);
    const [old, now] = [oldFile.sideOf(agent, meter), newFile.sideOf(agent, meter)];
    const comparison = comparer.compare(old.ruleSet, now.ruleSet, dialect, changes.length >= MAX_EXAMPLES);
    exact &&= comparison.exact;
    for (const example of comparison.examples) changes.push({ agent: name, ...example });
    const changed = recordChanges
      .getOrInsert(old.own, new Map())
      .getOrInsertComputed(now.own, () => compareRecords(old, now, givenUrls, meter));
    records.push(changed.map((change) => ({ ...change, agent: name })));
  }
  records.push(compareSitemaps(before, after, mode ?? "rfc9309"));
  return { changes, exact: exact && !meter.isSpent, complete: !meter.isSpent, records: records.flat() };
}
