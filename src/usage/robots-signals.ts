import type { AgentRules } from "../robots/agent-rules.js";
import { PatternList } from "../robots/match/pattern-list.js";
import type { OtherRecord } from "../robots/syntax/groups.js";
import {
  CARRIERS,
  type Preference,
  PURPOSES,
  type Purpose,
  type Signal,
  type Statement,
} from "./statements.js";

/** What the lines of one key and one scope say about one use. Lines that are silent on that use take no part. */
interface Ranking {
  readonly paths: PatternList | undefined;
  /** For each path, its line number: negative for a refusal. Refusals come first, so they win among equals. */
  readonly lines: readonly number[];
  /** The same for the line that has no path; 0 if there is none. */
  readonly fallback: number;
}

interface UseRankings {
  readonly key: string;
  readonly purpose: Purpose;
  /** The agent's own lines, and then those above the first group. */
  readonly scopes: readonly Ranking[];
}

interface UsageLine {
  readonly path: string;
  readonly statement: Statement;
  readonly line: number;
}

const rankingsByAgent = new WeakMap<AgentRules, readonly UseRankings[]>();

function rank(lines: readonly UsageLine[], purpose: Purpose): Ranking {
  const saying = (preference: Preference): UsageLine[] =>
    lines.filter(({ statement }) => statement[purpose] === preference);
  const signed = ({ statement, line }: UsageLine): number =>
    statement[purpose] === "disallowed" ? -line : line;
  const ordered = saying("disallowed").concat(saying("allowed"));
  const withPath = ordered.filter(({ path }) => path);
  const fallback = ordered.find(({ path }) => !path);
  return {
    paths:
      withPath.length > 0
        ? new PatternList(
            withPath.map(({ path }) => path),
            "longest",
          )
        : undefined,
    lines: withPath.map(signed),
    fallback: fallback ? signed(fallback) : 0,
  };
}

/** draft-ietf-aipref-attach-05: a value has a path only if it starts with "/". Empty if it has none. */
export function usagePath(value: string): string {
  return /^\/[^ \t]*/.exec(value)?.[0] ?? "";
}

function readLine({ value, line }: OtherRecord, read: (text: string) => Statement): UsageLine {
  const path = usagePath(value);
  return { path, statement: read(value.slice(path.length)), line };
}

function rankAll({ records, firstAgentLine }: AgentRules): UseRankings[] {
  return CARRIERS.flatMap(([key, read]) => {
    const lines = records.filter((record) => record.key === key).map((record) => readLine(record, read));
    const scopes = [
      lines.filter(({ line }) => line > firstAgentLine),
      lines.filter(({ line }) => line < firstAgentLine),
    ];
    return PURPOSES.filter((purpose) => lines.some(({ statement }) => statement[purpose])).map((purpose) => ({
      key,
      purpose,
      scopes: scopes.map((scope) => rank(scope, purpose)),
    }));
  });
}

/** The signed number of the line that decides for this URL, or 0. Where there is doubt, a refusal wins. */
function decidingLine({ paths, lines, fallback }: Ranking, url: string): number {
  const found = (paths?.match(url) ?? []).flatMap((place) =>
    place === "too-complex"
      ? [lines[0] as number, fallback].filter((line) => line < 0)
      : (lines[place] ?? fallback),
  );
  return found.find((line) => line < 0) ?? found[0] ?? (paths ? 0 : fallback);
}

/** What robots.txt says about the use of one URL. */
export function robotsSignals(rules: AgentRules, url: string | URL, crawl: boolean): Signal[] {
  const signals: Signal[] = [];
  if (rules.records.length > 0) {
    const rankings = rankingsByAgent.get(rules) ?? rankAll(rules);
    rankingsByAgent.set(rules, rankings);
    for (const { key, purpose, scopes } of rankings) {
      // draft-ietf-aipref-attach-05: a URL that may not be crawled has no Content-Usage.
      if (!crawl && key === "content-usage") continue;
      const line = scopes.reduce((found, scope) => found || decidingLine(scope, String(url)), 0);
      const origin = `${key} on robots.txt line ${Math.abs(line)}`;
      if (line !== 0) signals.push({ statement: { [purpose]: line < 0 ? "disallowed" : "allowed" }, origin });
    }
  }
  const training = rules.training ? rules.training.explain(url) : undefined;
  if (training) {
    signals.push({
      statement: { training: training.allowed ? "allowed" : "disallowed" },
      origin: `the __usage_ai-training group of robots.txt${training.rule ? `, line ${training.rule.line}` : ""}`,
    });
  }
  return signals;
}
