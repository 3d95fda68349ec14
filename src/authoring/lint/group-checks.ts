import { productToken } from "../../base/agent.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import type { RobotsTxt } from "../../robots/robots-txt.js";
import type { Group, Rule } from "../../robots/syntax/groups.js";
import { dialectOf } from "../../robots/syntax/modes.js";
import { nameOnLine } from "../../robots/syntax/selection.js";
import { quoted, type Report } from "./findings.js";

/** A small file is always analysed whole; a large one in time that is linear in its size. */
const BASE_WORK = 50_000;
const WORK_PER_LINE = 3;
/** The first few show what is going on. */
const MAX_DISAGREEMENTS = 5;
const WILDCARD_SAMPLE = 50;

/** The same file in each mode. */
interface Readings {
  readonly rfc9309: RobotsTxt;
  readonly google: RobotsTxt;
  readonly legacy: RobotsTxt;
}

/** A path with dot segments is another path once it is parsed, so it shows nothing about the rule. */
function hasExample({ pattern }: Rule): boolean {
  return /^[/*]/.test(pattern) && !/^[^?]*\/(?:\.|%2e){1,2}(?:[/?]|\$$)/i.test(pattern);
}

/** A path that the pattern matches, with `filler` for each wildcard, spelt so that the URL parser keeps it. */
function examplePath(pattern: string, filler: string): string {
  return pattern
    .replace(/^\*/, "/*")
    .replace(/\/(?:\.|%2e){1,2}$/i, "$&*")
    .replace(/\$$/, "")
    .replaceAll("*", filler)
    .replace(/[\0- \\]/g, encodeURIComponent);
}

function checkFusion({ agents, records, rules }: Group, report: Report): void {
  if (!rules.some(({ type, pattern }) => type === "disallow" && pattern)) return;
  let next = 0;
  for (const { key, line } of records) {
    const above = next;
    while ((agents[next]?.line ?? line) < line) next++;
    if (next === above || next === agents.length) continue;
    const [upper, lower] = [agents[next - 1]?.name ?? "", agents[next]?.name ?? ""].map(quoted);
    report(
      "fused-groups",
      line,
      `${quoted(key)} does not end a group, so ${upper} also gets the rules written for ${lower}. Add an empty "Disallow:" line here.`,
    );
  }
}

/**
 * A rule can never win if another one beats it on a path whose wildcards and end hold characters that no pattern
 * spells: only a wildcard can match those, so that rule matches every other path of this one too.
 */
function checkShadowed(
  rule: Rule,
  rules: AgentRules,
  isForAll: (winner: Rule) => boolean,
  report: Report,
): void {
  const open = /(?:^|[^*])\$$/.test(rule.pattern) ? rule.pattern : `${rule.pattern.replace(/\$$/, "")}*`;
  const winner = rules.explain(examplePath(open, "%7F")).rule;
  if (!winner || winner.line === rule.line || !isForAll(winner)) return;
  // A leading wildcard may also be empty, and a query may spell ":" and "/" either way.
  const variants = [
    open.replace(/^\*+\//, "/"),
    open.replace(/\?.*/s, (query) => query.replace(/[/:]/g, encodeURIComponent)),
    open.replace(/\?.*/s, (query) => query.replace(/%2F|%3A/gi, decodeURIComponent)),
  ];
  if (variants.some((variant) => rules.explain(examplePath(variant, "%01")).rule?.line !== winner.line))
    return;
  const other = `${quoted(winner.pattern)} on line ${winner.line}`;
  if (winner.type === rule.type)
    report(
      "redundant-rule",
      rule.line,
      `${other} already decides every URL that this matches. Remove one of them.`,
    );
  else {
    report(
      "rule-never-wins",
      rule.line,
      `This never decides: the ${winner.type} rule ${other} matches all its URLs and outranks it (the longer wins, and Allow wins a tie). Remove one, or make this one longer.`,
    );
  }
}

function checkDropped(
  name: string,
  line: number,
  rules: AgentRules,
  general: readonly Rule[],
  report: Report,
): void {
  const dropped = general.find(({ pattern }) => {
    const { allowed, rule } = rules.explain(examplePath(pattern, "x"));
    return allowed && !rule;
  });
  if (!dropped) return;
  report(
    "drops-wildcard-rules",
    line,
    `${quoted(name)} obeys only its own group, not the "*" group, so it may fetch ${quoted(dropped.pattern)} (line ${dropped.line}). Repeat here the rules that should hold for it.`,
  );
}

/** Reports the first of these rules for which `mode` gives another verdict. */
function checkDisagreement(
  name: string,
  own: readonly Rule[],
  rules: AgentRules,
  other: AgentRules,
  mode: string,
  report: Report,
): boolean {
  for (const { pattern, line } of own) {
    const path = examplePath(pattern, "x");
    for (const url of path.includes("/index.htm")
      ? [path, path.slice(0, path.lastIndexOf("/") + 1)]
      : [path]) {
      // What a crawler sends for this path.
      const sent = url.replace(/[^!-~]+/g, (text) => encodeURI(text.replace(/\p{Cs}/gu, "\ufffd")));
      const { allowed, reason } = rules.explain(sent);
      if (allowed === other.isAllowed(sent) || (reason !== "rule" && reason !== "no-matching-rule")) continue;
      const fix =
        mode === "legacy"
          ? "If old crawlers matter, avoid wildcards, put longer rules first, and give each name one group."
          : "Spell the path exactly as in your links, and name the crawler in letters alone.";
      const [ours, theirs] = allowed ? ["allowed", "disallowed"] : ["disallowed", "allowed"];
      report(
        "modes-disagree",
        line,
        `For ${quoted(name)}, ${quoted(sent)} is ${ours} in rfc9309 mode but ${theirs} in ${mode} mode. ${fix}`,
      );
      return true;
    }
  }
  return false;
}

/** Faults that take several lines to see, found by asking the matcher itself. */
export function checkGroups(readings: Readings, lineCount: number, report: Report): void {
  const robots = readings.rfc9309;
  const named = robots.groups.map((group) => ({
    group,
    names: [...new Set(group.agents.map(({ name }) => nameOnLine(name, dialectOf("rfc9309"))))].filter(
      (name) => name === "*" || productToken(name),
    ),
  }));
  const rulesByName = new Map<string, number>();
  for (const { group, names } of named) {
    for (const name of names) rulesByName.set(name, (rulesByName.get(name) ?? 0) + group.rules.length);
    checkFusion(group, report);
  }
  const general = named
    .flatMap(({ group, names }) => (names.includes("*") ? group.rules : []))
    .filter((rule) => rule.type === "disallow" && hasExample(rule))
    .slice(0, WILDCARD_SAMPLE);
  const agentLines = robots.groups.reduce((sum, { agents }) => sum + agents.length, 0);
  const disagreementsLeft = { google: MAX_DISAGREEMENTS, legacy: MAX_DISAGREEMENTS };
  const seen = new Map<string, Readonly<Record<keyof Readings, AgentRules>>>();
  let workLeft = BASE_WORK + WORK_PER_LINE * lineCount;

  for (const { group, names } of named) {
    const name = names.includes("*") ? "*" : names[0];
    const line = group.agents[0]?.line ?? 1;
    if (name === undefined) continue;
    let rules = seen.get(name);
    if (!rules) {
      workLeft -= agentLines / 10 + (rulesByName.get(name) ?? 0);
      if (workLeft < 0) {
        report(
          "analysis-incomplete",
          line,
          "There are too many groups to compare them all; from here on, lines are checked only by themselves. Merge groups that have the same rules.",
        );
        return;
      }
      rules = {
        rfc9309: robots.forAgent(name),
        google: readings.google.forAgent(name),
        legacy: readings.legacy.forAgent(name),
      };
      seen.set(name, rules);
      if (name !== "*") checkDropped(name, line, rules.rfc9309, general, report);
    }
    const own = group.rules.filter(hasExample);
    const lastLine = own.at(-1)?.line ?? line;
    const isForAll = (winner: Rule): boolean =>
      names.length === 1 || (winner.line > line && winner.line <= lastLine);
    for (const rule of own) checkShadowed(rule, rules.rfc9309, isForAll, report);
    for (const mode of ["google", "legacy"] as const) {
      if (
        disagreementsLeft[mode] > 0 &&
        checkDisagreement(name, own, rules.rfc9309, rules[mode], mode, report)
      )
        disagreementsLeft[mode]--;
    }
  }
}
