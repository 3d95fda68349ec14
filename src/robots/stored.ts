import type { Agent } from "../base/agent.js";
import type { BodyInput } from "../base/text.js";
import type { AgentRules } from "./agent-rules.js";
import { RobotsTxt, selectRules } from "./robots-txt.js";
import { contentToText, readWithinLimit } from "./syntax/body.js";
import { dialectOf, type Mode } from "./syntax/modes.js";
import { scanSource } from "./syntax/source.js";

/** For each character: the text, its bytes, the rule index and an index of usage paths for each use. */
const BYTES_PER_CHARACTER = 4;
const BYTES_PER_LINE = 16;
const BYTES_PER_RECORD = 256;

export interface StoredRobotsTxt {
  readonly text: string;
  readonly truncated: boolean;
}

/** A body as text that gives the same verdicts, so that it can be kept in JSON. */
export function toStoredRobotsTxt(body: BodyInput, maxBytes: number): StoredRobotsTxt {
  const { content, truncated } = readWithinLimit(body, maxBytes);
  return { text: contentToText(content), truncated };
}

export interface OpenedRobotsTxt {
  readonly robots: RobotsTxt;
  /** They do not compare origins: whoever holds them has found them by origin. */
  readonly rules: AgentRules;
  /** An estimate of the memory that both hold once everything is indexed. */
  readonly heldBytes: number;
}

export function openStoredRobotsTxt(
  { text, truncated }: StoredRobotsTxt,
  url: URL,
  mode: Mode,
  agent: Agent,
): OpenedRobotsTxt {
  const source = scanSource(text, dialectOf(mode), truncated, url);
  const rules = selectRules({ ...source, origin: undefined }, agent);
  const heldBytes =
    text.length * BYTES_PER_CHARACTER +
    source.lines.count * BYTES_PER_LINE +
    rules.records.length * BYTES_PER_RECORD;
  return { robots: new RobotsTxt(source), rules, heldBytes };
}
