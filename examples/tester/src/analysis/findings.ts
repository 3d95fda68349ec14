import type { LintFinding, Severity } from "robots-policy";
import { lintWithCrawlers } from "robots-policy/authoring";
import { type Analysis, count, type Row, section } from "../answer.js";

const NOUNS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", info: "note" };
const MAX_MARKS = 500;

function findingRow({ severity, line, message, fix }: LintFinding): Row {
  const label = NOUNS[severity].replace(/^./, (initial) => initial.toUpperCase());
  return { tone: severity, label, subject: message, place: { line, text: `line ${line}` }, fix };
}

export function findMistakes(robots: string): Omit<Analysis, "answer"> {
  const found = Object.groupBy(lintWithCrawlers(robots), ({ severity }) => severity);
  const kinds = (["error", "warning", "info"] as const).flatMap((severity) => {
    const list = found[severity];
    return list ? { severity, list, title: count(list.length, NOUNS[severity]) } : [];
  });
  return {
    findings: {
      tone: kinds[0]?.severity ?? "neutral",
      headline:
        kinds.length > 0
          ? `The file has ${new Intl.ListFormat("en-GB").format(kinds.map(({ title }) => title))}.`
          : "No mistakes were found.",
      notes: [],
      sections: kinds.flatMap(({ severity, list, title }) =>
        section(title, list.map(findingRow), severity !== "info"),
      ),
    },
    marks: [...(found.error ?? []), ...(found.warning ?? [])].slice(0, MAX_MARKS),
  };
}
