import { RobotsPolicyError } from "../../base/errors.js";
import { knownOptions } from "../../base/options.js";
import { TRAINING_TOKEN } from "../../robots/agent-rules.js";
import { normalPattern } from "../../robots/match/normal-form.js";
import { PatternList } from "../../robots/match/pattern-list.js";
import { examplePath } from "../examples.js";
import { quoted } from "../lint/findings.js";
import { lintRobotsTxt } from "../lint/lint.js";
import {
  type AgentPolicy,
  type RobotsPolicy,
  readAgentPolicies,
  spellSitemaps,
  spellUsage,
} from "./policy.js";

/** A crawler obeys one group alone (RFC 9309 §2.2.1), so a named one repeats what `*` says. */
function inheriting(own: AgentPolicy, general: AgentPolicy): AgentPolicy {
  if (!own.inherit || own === general) return own;
  if (own.allow.size === 0 && own.disallow.has("/")) return own;
  // An exception for everyone must not reopen what this group closes.
  const closed = new PatternList([...own.disallow], "longest");
  const stillOpen = general.allow
    .values()
    .filter((pattern) => closed.match(examplePath(pattern, "~"))[0] === -1);
  return {
    ...own,
    allow: own.allow.union(new Set(stillOpen)),
    disallow: own.disallow.union(general.disallow),
    crawlDelay: own.crawlDelay ?? general.crawlDelay,
  };
}

function spellRules({ allow, disallow, crawlDelay }: AgentPolicy): string[] {
  const rules = [
    ...allow.values().map((pattern) => ({ line: `Allow: ${pattern}`, pattern })),
    ...disallow.values().map((pattern) => ({ line: `Disallow: ${pattern}`, pattern })),
  ].map(({ line, pattern }) => ({ line, length: normalPattern(pattern, "rfc9309").length }));
  // With the longest first, a crawler that takes the first match agrees with one that takes the longest.
  if (allow.size > 0) rules.sort((a, b) => b.length - a.length);
  // A group with no rule would run into the next one (RFC 9309 §2.2.4).
  const lines = rules.length > 0 ? rules.map(({ line }) => line) : ["Disallow:"];
  if (crawlDelay === undefined) return lines;
  // Adding 0 turns -0 into 0, and no crawler reads an exponent.
  const seconds = (crawlDelay + 0).toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 17 });
  return [...lines, `Crawl-delay: ${seconds}`];
}

/** Drops the rules that can never decide, and refuses what no spelling can make sound. */
function tidy(text: string): string {
  const lines = text.split("\n");
  const useless = new Set<number>();
  for (const { code, severity, line, message } of lintRobotsTxt(text)) {
    if (code === "rule-never-wins") useless.add(line);
    else if (severity !== "info")
      throw new RobotsPolicyError(
        "invalid-option",
        `Cannot write ${quoted(lines[line - 1] ?? "")}. ${message}`,
      );
  }
  // Without them, another rule may turn out never to decide.
  return useless.size === 0 ? text : tidy(lines.filter((_, index) => !useless.has(index + 1)).join("\n"));
}

/**
 * Writes a robots.txt that lints with no error or warning.
 * @example writeRobotsTxt({ groups: [{ agents: ["*"], disallow: ["/cart"] }], block: ["ai-training"] })
 */
export function writeRobotsTxt(policy?: RobotsPolicy | null): string {
  const asked = knownOptions(policy, ["groups", "block", "usage", "sitemaps"]);
  const policies = readAgentPolicies(asked);
  const usage = spellUsage(asked.usage);
  const sharingRules = Map.groupBy(policies, (own) =>
    [...spellRules(inheriting(own, policies[0] as AgentPolicy)), ...usage].join("\n"),
  );
  const paragraphs = [...sharingRules].map(
    ([rules, sharers]) => sharers.map(({ name }) => `User-agent: ${name}\n`).join("") + rules,
  );
  // draft-kelley-aipref-training-preference-signal: some vendors read only this form of the refusal.
  if (asked.usage?.training === "disallowed") paragraphs.push(`User-agent: ${TRAINING_TOKEN}\nDisallow: /`);
  paragraphs.push(spellSitemaps(asked.sitemaps).join("\n"));
  return tidy(`${paragraphs.filter(Boolean).join("\n\n")}\n`);
}
