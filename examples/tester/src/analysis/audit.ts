import { type AuditRow, auditRobotsTxt } from "robots-policy/authoring";
import { crawlerPurposes } from "robots-policy/crawlers";
import { type Answer, type Row, section } from "../answer.js";
import { PURPOSE_NAMES } from "../purposes.js";
import type { Work } from "../work.js";
import { verdictRow } from "./check.js";
import { NOT_A_URL, readAsHint, readUrl } from "./inputs.js";

function crawlerRow(row: AuditRow): Row {
  const { token, operator, wildcardGroup, mayIgnoreRobotsTxt } = row.crawler;
  const notes = [];
  if (!wildcardGroup) notes.push('It ignores the "*" group.');
  if (mayIgnoreRobotsTxt && !row.allowed) notes.push("It does not always obey robots.txt.");
  if (row.allowed && row.usage.training === "disallowed")
    notes.push("It is asked not to train on the content.");
  return verdictRow(operator === "Unknown" ? token : `${token} (${operator})`, row, notes);
}

export function auditCrawlers({ robots, auditUrl, purpose }: Work): Answer {
  const path = readUrl(auditUrl);
  if (path === undefined) return { tone: "neutral", headline: NOT_A_URL, notes: [], sections: [] };
  const purposes = crawlerPurposes.filter((each) => !purpose || each === purpose);
  const rows = auditRobotsTxt(robots, { path, purposes }).sort(
    (a, b) => Number(a.allowed) - Number(b.allowed),
  );
  const share = (some: readonly AuditRow[]): string =>
    `${some.filter(({ allowed }) => allowed).length} of ${some.length}`;
  return {
    tone: "neutral",
    headline: `${share(rows)} known crawlers may fetch ${path}`,
    notes: ["The file is read for each crawler as that crawler reads it.", ...readAsHint(auditUrl, path)],
    sections: purposes.flatMap((each) => {
      const own = rows.filter(({ crawler }) => crawler.purposes.includes(each));
      return section(
        `${PURPOSE_NAMES[each]}: ${share(own)} allowed`,
        own.map(crawlerRow),
        purposes.length === 1,
      );
    }),
  };
}
