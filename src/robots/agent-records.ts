import { detach } from "../base/text.js";
import { Kind } from "./fields.js";
import type { Lines } from "./lines.js";
import { namesAgent, type Selection } from "./selection.js";
import type { OtherRecord } from "./types.js";

const NONE: readonly OtherRecord[] = [];
const GROUP_SCOPED_KEY = /^(?:crawl-delay|request-rate|visit-time|content-(?:signal|usage)|license)$/;

/** A Crawl-delay in seconds: a finite decimal number, not negative, with a point or a comma. */
export function parseDelay(value: string): number | undefined {
  const seconds = Number(value.replace(",", "."));
  return /^[\d.,]+$/.test(value) && seconds < Infinity ? seconds : undefined;
}

/**
 * The extension records meant for an agent. RFC 9309 §2.2.4 fuses a group that has only such records with the
 * next one, so for each key an agent takes the first run of lines below its own agent line, and no later run.
 */
export function readAgentRecords(lines: Lines, { name, spans }: Selection): readonly OtherRecord[] {
  const records: OtherRecord[] = [];
  for (const { firstLine, to } of spans) {
    /** For each key, the agent line below which it was first found. Unset above the agent's own line. */
    let foundBelow: Map<string, number> | undefined;
    let agentLine = firstLine;
    for (let index = firstLine; index < to; index++) {
      const kind = lines.kindOf(index);
      if (kind === Kind.Agent) {
        agentLine = index;
        if (namesAgent(lines, index, name)) foundBelow = new Map();
      } else if (kind === Kind.Other && foundBelow) {
        const { key, value } = lines.field(index);
        if (!GROUP_SCOPED_KEY.test(key) || (foundBelow.get(key) ?? agentLine) !== agentLine) continue;
        const isDelay = key === "crawl-delay";
        if (isDelay && parseDelay(value) === undefined) continue;
        // Only the first valid delay counts, even within one run.
        foundBelow.set(key, isDelay ? -1 : agentLine);
        records.push({ key: detach(key), value: detach(value), line: index + 1 });
      }
    }
  }
  // Every site kept in memory holds this list, and one that has grown has room to spare.
  return SHORTCUTS ? (records.length > 0 ? records.slice() : NONE) : records;
}

/** Across merged groups the longest delay wins. */
export function longestDelay(records: readonly OtherRecord[]): number | undefined {
  let longest: number | undefined;
  for (const { key, value } of records) {
    if (key === "crawl-delay") longest = Math.max(longest ?? 0, parseDelay(value) ?? 0);
  }
  return longest;
}
