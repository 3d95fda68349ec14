import { describeExplanation, RobotsPolicyError } from "robots-policy";
import {
  auditRobotsTxt,
  diffRobotsTxt,
  type RecordChange,
  type VerdictChange,
  writeRobotsTxt,
} from "robots-policy/authoring";
import { type Answer, count, type Row, section } from "../answer.js";
import { linesOf, type Work } from "../work.js";
import { verdictRow } from "./check.js";

const USE_NAMES = { training: "AI training", aiInput: "Use in AI answers", search: "Use for search" };

function nameOf(agent: string): string {
  return agent === "*" ? "crawlers with no group of their own" : agent;
}

function changeRow(change: VerdictChange): Row {
  const { agent, url, before, after, previousRule: rule } = change;
  const notes = rule
    ? [`In the old file: ${describeExplanation({ allowed: before, reason: "rule", rule })}`]
    : [];
  return verdictRow(`${url} for ${nameOf(agent)}`, { ...change, allowed: after }, notes);
}

function recordRow(change: RecordChange): Row {
  if (change.kind === "sitemap")
    return { tone: "neutral", label: change.after ? "Added" : "Removed", subject: `Sitemap ${change.url}` };
  const what =
    change.kind === "usage" ? `${USE_NAMES[change.use]} on ${change.url}` : "Crawl delay in seconds";
  const notes = [`Was ${change.before ?? "not stated"}, and is now ${change.after ?? "not stated"}.`];
  return { tone: "neutral", label: "Changed", subject: `${what}, for ${nameOf(change.agent)}`, notes };
}

export function compareFiles({ previous, robots }: Work): Answer {
  const { changes, records, exact, complete } = diffRobotsTxt(previous, robots, { profiles: true });
  const lost = changes.filter(({ before }) => before);
  const gained = changes.filter(({ after }) => after);
  const notes = changes.length > 0 ? ["Each URL below is an example that stands for others like it."] : [];
  if (!previous.trim()) notes.push("The old file is empty. Paste it above to compare.");
  if (!exact)
    notes.push(
      `${complete ? "The rules have wildcards" : "The files are too complex to compare whole"}, so a change may be missed.`,
    );
  const same = exact ? "No crawler's access changes." : "No change of access was found.";
  const effects = [
    lost.length > 0 && "closes URLs that were open",
    gained.length > 0 && "opens URLs that were closed",
  ].filter(Boolean);
  return {
    tone: changes.length > 0 ? "warning" : "neutral",
    headline: changes.length > 0 ? `Your edit ${effects.join(", and ")}.` : same,
    notes,
    sections: [
      ...section(`No longer allowed: ${count(lost.length, "example")}`, lost.map(changeRow)),
      ...section(`Now allowed: ${count(gained.length, "example")}`, gained.map(changeRow)),
      ...section("Delays, usage and sitemaps", records.map(recordRow)),
    ],
  };
}

export function writeFile(work: Work): Answer {
  const block = linesOf(work.block);
  try {
    const written = writeRobotsTxt({
      groups: [{ agents: ["*"], allow: linesOf(work.allow), disallow: linesOf(work.disallow) }],
      block,
      usage: Object.fromEntries(linesOf(work.refuse).map((use) => [use, "disallowed"])),
      sitemaps: linesOf(work.sitemaps),
    });
    const shutOut = auditRobotsTxt(written)
      .filter(({ allowed }) => !allowed)
      .map(({ crawler }) => crawler);
    const search = shutOut.filter(({ purposes }) => purposes.includes("search")).map(({ token }) => token);
    return {
      tone: search.length > 0 ? "warning" : "allowed",
      headline: `The new file closes your home page to ${shutOut.length > 0 ? count(shutOut.length, "known crawler") : "nobody"}.`,
      notes: [
        search.length > 0
          ? `These search crawlers are among them: ${search.join(", ")}.`
          : "Every known search engine may still read it.",
      ],
      sections: [],
      written,
    };
  } catch (error) {
    if (!(error instanceof RobotsPolicyError)) throw error;
    return {
      tone: "warning",
      headline: "The file cannot be written yet.",
      notes: [error.message],
      sections: [],
    };
  }
}
