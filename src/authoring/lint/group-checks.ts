import { productToken } from "../../base/agent.js";
import type { AgentRules } from "../../robots/agent-rules.js";
import { selectRules } from "../../robots/robots-txt.js";
import type { Group, Rule } from "../../robots/syntax/groups.js";
import { dialectOf, type Mode } from "../../robots/syntax/modes.js";
import { type Source, scanSource } from "../../robots/syntax/source.js";
import { asSent, examplePath, hasExample } from "../examples.js";
import { type NamedGroup, NamedGroups } from "../named-groups.js";
import { WorkMeter } from "../work-meter.js";
import { quoted, type Report } from "./findings.js";

/** The first few show what is going on. */
const MAX_DISAGREEMENTS = 5;
/** How many rules of `*` each named group is tried on, and how many names are tried in the other modes. */
const SAMPLE_SIZE = 50;

/** The rules that one name gets, and what is needed to question them. */
interface Subject {
  readonly name: string;
  readonly rules: AgentRules;
  readonly meter: WorkMeter;
  readonly report: Report;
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
function checkShadowed({ rules, meter, report }: Subject, rule: Rule, group: NamedGroup): void {
  const open = /(?:^|[^*])\$$/.test(rule.pattern) ? rule.pattern : `${rule.pattern.replace(/\$$/, "")}*`;
  const winnerFor = (pattern: string, filler: string): Rule | undefined =>
    meter.explain(rules, examplePath(pattern, filler)).rule;
  const winner = winnerFor(open, "~");
  if (!winner || winner.line === rule.line) return;
  // A rule from another group may not hold for this group's other names.
  if (group.names.length > 1 && (winner.line <= group.span.from || winner.line > group.span.to)) return;
  // A leading wildcard may also be empty, and a query may spell ":" and "/" either way.
  const variants = [
    open.replace(/^\*+\//, "/"),
    open.replace(/\?.*/s, (query) => query.replace(/[/:]/g, encodeURIComponent)),
    open.replace(/\?.*/s, (query) => query.replace(/%2F|%3A/gi, decodeURIComponent)),
  ];
  if (variants.some((variant) => winnerFor(variant, "%01")?.line !== winner.line)) return;
  const isRepeat = winner.type === rule.type;
  report(
    isRepeat ? "redundant-rule" : "rule-never-wins",
    rule.line,
    `The ${winner.type} rule ${quoted(winner.pattern)} on line ${winner.line} decides every URL that this matches. ${
      isRepeat
        ? "Remove this one."
        : "The longer rule wins, and Allow wins a tie. Remove the one that is wrong."
    }`,
  );
}

function checkDropped(
  { name, rules, meter, report }: Subject,
  line: number,
  general: Map<string, Rule>,
): void {
  for (const [path, dropped] of general) {
    if (meter.isSpent || meter.explain(rules, path).reason !== "no-matching-rule") continue;
    report(
      "drops-wildcard-rules",
      line,
      `${quoted(name)} obeys only its own group, not the "*" group, so it may fetch ${quoted(dropped.pattern)} (line ${dropped.line}). Repeat here the rules that should hold for it.`,
    );
    return;
  }
}

/** Reports the first of these rules for which `mode` gives another verdict. */
function checkDisagreement(
  { name, rules, meter, report }: Subject,
  own: readonly Rule[],
  other: AgentRules,
  mode: Mode,
): boolean {
  for (const { pattern, line } of own) {
    if (meter.isSpent) break;
    const path = asSent(examplePath(pattern, "x"));
    for (const url of path.includes("/index.htm")
      ? [path, path.slice(0, path.lastIndexOf("/") + 1)]
      : [path]) {
      const { allowed, reason } = meter.explain(rules, url);
      if (allowed === meter.explain(other, url).allowed || !reason.endsWith("rule")) continue;
      const advice =
        mode === "legacy"
          ? "If old crawlers matter, avoid wildcards, put longer rules first, and give each name one group."
          : "Spell the path exactly as in your links, and name the crawler in letters alone.";
      const [ours, theirs] = allowed ? ["allowed", "disallowed"] : ["disallowed", "allowed"];
      report(
        "modes-disagree",
        line,
        `For ${quoted(name)}, ${quoted(url)} is ${ours} in rfc9309 mode but ${theirs} in ${mode} mode. ${advice}`,
      );
      return true;
    }
  }
  return false;
}

/** Faults that take several lines to see, found by asking the matcher itself. */
export function checkGroups(source: Source, report: Report): void {
  const { content, dialect } = source.lines;
  const read = (mode: Mode): Source =>
    mode === dialect.mode ? source : scanSource(content, dialectOf(mode));
  const groups = new NamedGroups(read("rfc9309"));
  for (const group of groups.all) checkFusion(group, report);
  const general = new Map(
    (groups.byName.get("*") ?? [])
      .flatMap(({ rules }) => rules)
      .filter((rule) => rule.type === "disallow" && hasExample(rule))
      .slice(0, SAMPLE_SIZE)
      .map((rule) => [examplePath(rule.pattern, "x"), rule]),
  );
  const otherModes = (["google", "legacy"] as const).map((mode) => ({ mode, file: read(mode), found: 0 }));
  const meter = new WorkMeter(content.length);
  // A group is judged once, by its first name.
  const judged = Map.groupBy(groups.all, ({ names }) =>
    names.includes("*") ? "*" : names.find((name) => productToken(name)),
  );
  let namesTried = 0;

  for (const [name, ownGroups] of judged) {
    if (name === undefined) continue;
    const merged = groups.byName.get(name) as NamedGroup[];
    const subject = { name, rules: groups.rulesOf(name, merged, meter), meter, report };
    const line = (ownGroups[0] as NamedGroup).span.from + 1;
    if (name !== "*") checkDropped(subject, line, general);
    for (const group of ownGroups) {
      if (merged.length === 1 && group.rules.length === 1) break;
      for (const rule of group.rules)
        if (!meter.isSpent && hasExample(rule)) checkShadowed(subject, rule, group);
    }
    for (const other of name === "*" || namesTried++ < SAMPLE_SIZE ? otherModes : []) {
      if (other.found === MAX_DISAGREEMENTS) continue;
      const own = ownGroups.flatMap(({ rules }) => rules).filter(hasExample);
      if (checkDisagreement(subject, own, selectRules(other.file, name), other.mode)) other.found++;
    }
    if (!meter.isSpent) continue;
    report(
      "analysis-incomplete",
      line,
      "The rules take too much work to compare them all. From here on, lines are checked only by themselves.",
    );
    return;
  }
}
