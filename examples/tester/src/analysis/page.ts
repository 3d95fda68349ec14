import { type Decision, type Directive, decide, parseMetaRobots, parseRobotsTxt } from "robots-policy";
import { type Answer, count, type Row, section } from "../answer.js";
import { linesOf, type Work } from "../work.js";
import { describeReading, verdictRow } from "./check.js";
import { NOT_A_URL, readAsHint, readUrl, readVisitor } from "./inputs.js";

/** Rules that only state a default, and so are no mistake. */
const DEFAULT_RULE =
  /^(?:all|index|follow|archive|indexifembedded|tdm-reservation.*|max-\S+: -1|ai-\S+: allow)$/;
const MAX_RULES_EXAMINED = 100;

/** Everything that a decision holds back, in words. */
function restrictionsOf({ crawl, listing, page, usage }: Decision): string[] {
  return [
    !page.index && "It may not be listed in results (noindex).",
    page.unavailableAfter &&
      `It may not be listed after ${page.unavailableAfter.toUTCString()}${crawl && listing === "none" && page.index ? ", which has passed" : ""} (unavailable_after).`,
    !page.follow && "Its links may not be followed (nofollow).",
    !page.archive && "No copy of it may be shown (noarchive).",
    !page.snippet && "No snippet of it may be shown (nosnippet).",
    page.snippet &&
      page.maxSnippet !== undefined &&
      `A snippet may have ${count(page.maxSnippet, "character")} at most (max-snippet).`,
    !page.imageIndex && "Its images may not be indexed (noimageindex).",
    page.maxImagePreview === "none" && "No image preview may be shown (max-image-preview).",
    page.maxImagePreview === "standard" && "No large image preview may be shown (max-image-preview).",
    page.maxVideoPreview !== undefined &&
      `A video preview may last ${count(page.maxVideoPreview, "second")} at most (max-video-preview).`,
    !page.translate && "No translation of it may be offered (notranslate).",
    usage.training === "disallowed" && "It may not be used to train AI models.",
    usage.aiInput === "disallowed" && "It may not be used in AI answers.",
    usage.search === "disallowed" && "It may not be used for search.",
  ].filter((text) => typeof text === "string");
}

/** Asks the library itself, so that this page needs no list of rules of its own. */
function restricts(rule: string): boolean {
  return restrictionsOf(decide({ url: "/", agent: "*", headers: [["X-Robots-Tag", rule]] })).length > 0;
}

function ruleHints({ name, value }: Directive): string[] {
  const rule = value === undefined ? name : `${name}: ${value}`;
  if (DEFAULT_RULE.test(rule) || /^max-image-preview: large$/i.test(rule) || restricts(rule)) return [];
  const meant = [rule.replace(/[-_ ]/g, ""), rule.replaceAll("_", "-").replace("=", ":")].find(restricts);
  return [`"${rule}" has no effect here.${meant ? ` Did you mean "${meant}"?` : ""}`];
}

function headerHints(line: string): string[] {
  const name = /^([\w-]+):/.exec(line)?.[1];
  if (!name)
    return /^HTTP\//.test(line) ? [] : [`"${line}" is not a "Name: value" header, so it is ignored.`];
  const isSlip = /rob.?t|^x-.*-tag$/i.test(name) && !/^x-robots-tag$/i.test(name);
  return isSlip ? [`Crawlers do not read the header "${name}". Did you mean "X-Robots-Tag"?`] : [];
}

export function checkPage(work: Work): Answer {
  const url = readUrl(work.pageUrl);
  if (url === undefined) return { tone: "neutral", headline: NOT_A_URL, notes: [], sections: [] };
  const visitor = readVisitor(work);
  const { agent, name, mode } = visitor;
  const rules = parseRobotsTxt(work.robots, { mode }).forAgent(agent);
  const headerLines = linesOf(work.headers);
  // The library would also read a bare rule, but in a real response that is no header.
  const headers = headerLines.flatMap((line): [string, string][] => {
    const [, field, value = ""] = /^([\w-]+):(.*)/.exec(line) ?? [];
    return field ? [[field, value.trim()]] : [];
  });
  const decision = decide({ url, agent, robots: rules, meta: parseMetaRobots(work.html, agent), headers });
  const { crawl, listing, page, reasons } = decision;
  const restrictions = restrictionsOf(decision);
  const hints = new Set([
    ...headerLines.flatMap(headerHints),
    ...page.directives.slice(0, MAX_RULES_EXAMINED).flatMap(ruleHints),
  ]);
  if (parseMetaRobots(work.html, "robot").directives.some((directive) => directive.agent === "robot"))
    hints.add('Crawlers do not read a meta tag named "robot". Did you mean "robots"?');

  const notes = [describeReading(visitor, rules), ...visitor.hints, ...readAsHint(work.pageUrl, url)];
  if (!crawl) notes.unshift("It never sees the page's own rules, so the bare address may still be listed.");
  const limits =
    restrictions.length > 0
      ? `, with ${count(restrictions.length, "restriction")}.`
      : ". Nothing restricts it.";
  const outcome =
    listing === "none" ? "may fetch this page, but not list it." : `may fetch and list this page${limits}`;
  const rows = (tone: Row["tone"], label: string, texts: Iterable<string>): Row[] =>
    Array.from(texts, (subject) => ({ tone, label, subject }));
  return {
    tone: listing !== "full" ? "disallowed" : restrictions.length + hints.size > 0 ? "warning" : "allowed",
    headline: `${name} ${crawl ? outcome : "may not fetch this page."}`,
    notes,
    sections: [
      ...section("Possible mistakes", rows("warning", "Ignored", hints)),
      ...section("Restrictions", rows("disallowed", "Restricted", restrictions)),
      ...section("robots.txt", [verdictRow(url, rules.explain(url), [])]),
      ...section("Where each answer comes from", rows("neutral", "Source", reasons), false),
    ],
  };
}
