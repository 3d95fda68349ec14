import { nearestWord } from "../base/spelling.js";
import type { BodyInput } from "../base/text.js";
import { findCrawler } from "../crawlers/find.js";
import { crawlers } from "../crawlers/table.js";
import { type ParseOptions, readSource } from "../robots/syntax/source.js";
import { collectFindings, type LintFinding, quoted } from "./lint/findings.js";
import { rewrite } from "./lint/line-checks.js";
import { lintRobotsTxt } from "./lint/lint.js";

let tokensByInitial: Map<string | undefined, string[]> | undefined;

/** The known token that is one slip away from an unknown name. */
function meantToken(name: string): string | undefined {
  if (!/^[\w.-]{6,40}$/.test(name) || findCrawler(name)) return undefined;
  const lower = name.toLowerCase();
  tokensByInitial ??= Map.groupBy(Object.keys(crawlers), (token) => token[0]?.toLowerCase());
  const token = nearestWord(name, tokensByInitial.get(lower[0]) ?? [], 1);
  if (!token) return undefined;
  // Short names of different crawlers often differ in just one letter, as DotBot and DocBot do.
  const isReplacement =
    token.length === name.length &&
    [...token.toLowerCase()].filter((letter, at) => letter !== lower[at]).length === 1;
  return isReplacement && token.length < 9 ? undefined : token;
}

/**
 * The findings of `lintRobotsTxt`, and the agent names that look like slips for a known crawler.
 * @example lintWithCrawlers("User-agent: GTPBot\nDisallow: /")[0].fix // "User-agent: GPTBot"
 */
export function lintWithCrawlers(body: BodyInput, options?: ParseOptions | null): LintFinding[] {
  const { lines } = readSource(body, options);
  return collectFindings((report) => {
    for (const { code, line, message, fix } of lintRobotsTxt(body, options)) report(code, line, message, fix);
    for (const index of lines.agentLines) {
      const line = lines.read(index);
      const token = meantToken(line.value);
      if (!token) continue;
      const message = `No known crawler is called ${quoted(line.value)}. Did you mean "${token}"?`;
      report("misspelt-agent", line.number, message, rewrite(line, line.key, [token]));
    }
  });
}
