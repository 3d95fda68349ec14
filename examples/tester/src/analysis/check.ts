import {
  type AgentRules,
  describeExplanation,
  type Explanation,
  type Mode,
  parseRobotsTxt,
} from "robots-policy";
import { type Answer, type Row, section } from "../answer.js";
import { linesOf, type Work } from "../work.js";
import { NOT_A_URL, readAsHint, readUrl, readVisitor, type Visitor } from "./inputs.js";

const MODES: Readonly<Record<Mode, { readonly manner: string; readonly difference: string }>> = {
  rfc9309: {
    manner: "by the standard, RFC 9309",
    difference:
      "The standard (rfc9309) lets the longest rule win, and treats different spellings of a URL as equal.",
  },
  google: {
    manner: "as Google does",
    difference:
      "Google (google) compares a URL exactly as it is spelt, forgives other typing mistakes, and stops reading at 500 KiB.",
  },
  legacy: {
    manner: "by the rules of 1996",
    difference:
      "Old crawlers (legacy) obey the first rule that matches, not the longest, and know no wildcards.",
  },
};

export function verdictRow(subject: string, explanation: Explanation, notes: readonly string[]): Row {
  const why = describeExplanation(explanation);
  const { allowed, rule } = explanation;
  return {
    tone: allowed ? "allowed" : "disallowed",
    label: allowed ? "Allowed" : "Disallowed",
    subject,
    notes: rule ? notes : [`${why[0]?.toUpperCase()}${why.slice(1)}.`, ...notes],
    place: rule && { line: rule.line, text: why },
  };
}

/** Which group and which mode gave the answer. */
export function describeReading({ name, crawler, mode }: Visitor, { group }: AgentRules): string {
  const manner = `The file is read ${MODES[mode].manner} (${mode} mode).`;
  if (group === undefined)
    return `No group applies to it${crawler?.wildcardGroup === false ? ', as it ignores the "*" group' : ""}. ${manner}`;
  const fallback = crawler?.fallbacks.find((each) => each.toLowerCase() === group);
  if (fallback || group === "*")
    return `It has no group of its own, so it obeys the "${fallback ?? group}" group. ${manner}`;
  return `It obeys its own group, "${name}". ${manner}`;
}

export function checkUrls(work: Work): Answer {
  const visitor = readVisitor(work);
  const { agent, name, crawler, mode } = visitor;
  const read = (as: Mode): AgentRules => parseRobotsTxt(work.robots, { mode: as }).forAgent(agent);
  const rules = read(mode);
  const others = (Object.keys(MODES) as Mode[])
    .filter((each) => each !== mode)
    .map((each) => [each, read(each)] as const);
  const differing = new Set<Mode>();
  const hosts = new Set<string>();
  const typedUrls = linesOf(work.urls);

  const rows = (typedUrls.length > 0 ? typedUrls : ["/"]).map((typed): Row => {
    const url = readUrl(typed);
    if (url === undefined)
      return { tone: "neutral", label: "Not checked", subject: typed, notes: [NOT_A_URL] };
    if (url[0] !== "/") hosts.add(new URL(url).host);
    const explanation = rules.explain(url);
    const notes = readAsHint(typed, url);
    for (const [otherMode, otherRules] of others) {
      const other = otherRules.explain(url);
      if (other.allowed === explanation.allowed) continue;
      differing.add(otherMode);
      notes.push(
        `${other.allowed ? "Allowed" : "Disallowed"} in ${otherMode} mode: ${describeExplanation(other)}`,
      );
    }
    if (mode === "google" && /[^!-~]/.test(url))
      notes.push(
        "Google escapes spaces and accents before it checks a URL. Enter the escaped form, such as %20, to see what it does.",
      );
    return verdictRow(typed, explanation, notes);
  });

  const { allowed = [], disallowed = [], neutral = [] } = Object.groupBy(rows, ({ tone }) => tone);
  const checked = [...disallowed, ...allowed];
  const notes = [describeReading(visitor, rules), ...visitor.hints];
  if (!work.robots.trim()) notes.push("The file is empty. Paste yours to check it.");
  if (rules.crawlDelay !== undefined)
    notes.push(
      `It is asked to wait ${rules.crawlDelay} s between requests${crawler?.obeysCrawlDelay === false ? ", but it ignores that" : ""}.`,
    );
  if (crawler?.mayIgnoreRobotsTxt) notes.push("This crawler does not always obey robots.txt.");
  if (hosts.size > 1)
    notes.push(
      "These URLs are on several hosts. Each host has a robots.txt of its own, but all are checked against this one.",
    );
  const headlines = [
    "There is no URL to check.",
    `${name} may ${allowed.length > 0 ? "" : "not "}fetch ${checked[0]?.subject}`,
  ];
  const explained = [...differing].map(
    (each): Row => ({ tone: "neutral", label: each, subject: MODES[each].difference }),
  );
  return {
    tone:
      checked.length === 0 || (allowed.length > 0 && disallowed.length > 0)
        ? "neutral"
        : (checked[0] as Row).tone,
    headline:
      headlines[checked.length] ?? `${name} may fetch ${allowed.length} of these ${checked.length} URLs.`,
    notes,
    sections: [...section("URLs", [...neutral, ...checked]), ...section("Why other modes differ", explained)],
  };
}
