import { detach } from "../base/text.js";
import { Kind } from "./syntax/fields.js";
import type { OtherRecord } from "./syntax/groups.js";
import type { Lines } from "./syntax/lines.js";
import { Tag } from "./syntax/scanner.js";
import { namesAgent, type Selection } from "./syntax/selection.js";

const NONE: readonly OtherRecord[] = [];
const PACE_KEYS = ["crawl-delay", "request-rate", "visit-time"];
const USAGE_KEYS = ["content-signal", "content-usage"];
/** The keys that belong to a group's agents, or to every agent when they stand above the first group. */
export const AGENT_KEYS: readonly string[] = [...PACE_KEYS, ...USAGE_KEYS];
const GROUP_KEYS = [...AGENT_KEYS, "license"];
const INITIALS = "crvl";

/** A Crawl-delay in seconds: a finite decimal number, not negative, with a point or a comma. */
export function parseDelay(value: string): number | undefined {
  const seconds = Number(value.replace(",", "."));
  return /^[\d.,]+$/.test(value) && seconds < Infinity ? seconds : undefined;
}

/**
 * RFC 9309 §2.2.4 fuses a group that has only such records with the next one. So for each key an agent takes the
 * first run of lines below its own agent line, and no later run. With no `name`, the lines are for everyone.
 */
function collect(
  lines: Lines,
  from: number,
  to: number,
  name: string | undefined,
  records: OtherRecord[],
): void {
  let isBelowOwnLine = name === undefined;
  /** For each key, the agent line below which it was first found. */
  let foundBelow: Map<string, number> | undefined;
  let agentLine = from;
  const { tags } = lines.scanned;
  for (let index = from; index < to; index++) {
    const kind = (tags[index] as number) & Tag.KindMask;
    if (kind === Kind.Agent) {
      agentLine = index;
      if (!namesAgent(lines, index, name as string)) continue;
      isBelowOwnLine = true;
      foundBelow = undefined;
    } else if (kind === Kind.Other && isBelowOwnLine && lines.keyMayStartWith(index, INITIALS)) {
      const { key: found, value } = lines.read(index);
      const key = GROUP_KEYS.find((known) => known === found);
      if (!key || (foundBelow?.get(key) ?? agentLine) !== agentLine) continue;
      const isDelay = key === "crawl-delay";
      if (isDelay && parseDelay(value) === undefined) continue;
      // Only the first valid delay counts, even within one run.
      foundBelow = (foundBelow ?? new Map()).set(key, isDelay ? -1 : agentLine);
      records.push({ key, value: detach(value), line: index + 1 });
    }
  }
}

/** The extension records meant for an agent, in file order. */
export function readAgentRecords(lines: Lines, { name, spans }: Selection): readonly OtherRecord[] {
  const own: OtherRecord[] = [];
  for (const { from, to } of spans) collect(lines, from, to, name, own);
  const general: OtherRecord[] = [];
  collect(lines, 0, lines.agentLines[0] ?? lines.count, undefined, general);
  if (own.length + general.length === 0) return NONE;
  // Beyond the RFC: an agent's own pace replaces the general one. Usage lines give way for each use by itself.
  const stillHolding = [
    ...USAGE_KEYS,
    ...PACE_KEYS.filter((key) => !own.some((record) => record.key === key)),
  ];
  return general.filter(({ key }) => stillHolding.includes(key)).concat(own);
}

/** Across merged groups the longest delay wins. */
export function longestDelay(records: readonly OtherRecord[]): number | undefined {
  let longest: number | undefined;
  for (const { key, value } of records) {
    if (key === "crawl-delay") longest = Math.max(longest ?? 0, parseDelay(value) ?? 0);
  }
  return longest;
}
