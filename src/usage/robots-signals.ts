import type { AgentRules } from "../robots/agent-rules.js";
import { parseRobotsTxt } from "../robots/robots-txt.js";
import { CARRIERS, PURPOSES, type Purpose, type Signal } from "./statements.js";

/** The lines of one key, ordered for one purpose: refusals, then grants, then the silent ones. */
interface Ranking {
  readonly key: string;
  readonly withPath: readonly Signal[];
  /** Line `n + 2` of these rules holds the path of `withPath[n]`. */
  readonly paths: AgentRules | undefined;
  readonly fallback: Signal | undefined;
}

let rankingsByAgent: WeakMap<AgentRules, Ranking[]> | undefined;

function rank(key: string, lines: readonly (Signal & { path: string })[], purpose: Purpose): Ranking {
  const ordered = ["disallowed", "allowed", undefined].flatMap((preference) =>
    lines
      .filter(({ statement }) => statement[purpose] === preference)
      .map(({ path, statement, origin }) => ({ path, origin, statement: { [purpose]: statement[purpose] } })),
  );
  const withPath = ordered.filter(({ path }) => path);
  // The paths match as rules do, and among equally long ones the matcher reports the first: so a refusal wins.
  const file = `User-agent: *\n${withPath.map(({ path }) => `Allow: ${path}\n`).join("")}`;
  const paths =
    withPath.length > 0 ? parseRobotsTxt(file, { maxBytes: file.length }).forAgent("*") : undefined;
  return { key, withPath, paths, fallback: ordered.find(({ path }) => !path) };
}

function rankAll(rules: AgentRules): Ranking[] {
  return CARRIERS.flatMap(([key, read]) => {
    const lines = rules.records
      .filter((record) => record.key === key)
      .map(({ value, line }) => {
        // draft-ietf-aipref-attach-05: a value has a path only if it starts with "/".
        const path = /^\/[^ \t]*/.exec(value)?.[0] ?? "";
        return {
          path,
          statement: read(value.slice(path.length)),
          origin: `${key} on robots.txt line ${line}`,
        };
      });
    return lines.length > 0 ? PURPOSES.map((purpose) => rank(key, lines, purpose)) : [];
  });
}

/** What robots.txt says about the use of one URL. */
export function robotsSignals(rules: AgentRules, url: string | URL, crawl: boolean): Signal[] {
  const signals: Signal[] = [];
  if (rules.records.length > 0) {
    rankingsByAgent ??= new WeakMap();
    const rankings = rankingsByAgent.get(rules) ?? rankAll(rules);
    rankingsByAgent.set(rules, rankings);
    for (const { key, withPath, paths, fallback } of rankings) {
      // draft-ietf-aipref-attach-05: a URL that may not be crawled has no Content-Usage.
      if (!crawl && key === "content-usage") continue;
      const match = paths?.explain(url);
      const signal =
        match?.reason === "too-complex"
          ? withPath[0]
          : match?.rule
            ? withPath[match.rule.line - 2]
            : fallback;
      if (signal) signals.push(signal);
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
