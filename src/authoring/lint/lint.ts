import type { BodyInput } from "../../base/text.js";
import { RobotsTxt } from "../../robots/robots-txt.js";
import type { Mode } from "../../robots/syntax/modes.js";
import { dialectOf } from "../../robots/syntax/modes.js";
import type { ParseOptions } from "../../robots/syntax/source.js";
import { readSource, scanSource } from "../../robots/syntax/source.js";
import { checkFile } from "./file-checks.js";
import { type LintFinding, type Report, SEVERITIES } from "./findings.js";
import { checkGroups } from "./group-checks.js";
import { checkLines } from "./line-checks.js";

/**
 * Finds the mistakes in a robots.txt, in line order. `mode` sets how single lines are read and the size limit;
 * groups and precedence are judged by RFC 9309, with the other modes' verdicts set beside it.
 * @example lintRobotsTxt("User-agent: *\nDisallow: cart")[0].code // "pattern-without-slash"
 */
export function lintRobotsTxt(body: BodyInput, options?: ParseOptions): LintFinding[] {
  const source = readSource(body, options);
  const findings: LintFinding[] = [];
  const report: Report = (code, line, message) =>
    findings.push({ code, severity: SEVERITIES[code], line, message });
  const read = (mode: Mode): RobotsTxt =>
    new RobotsTxt(
      mode === (options?.mode ?? "rfc9309") ? source : scanSource(source.lines.content, dialectOf(mode)),
    );
  checkLines(source.lines, checkFile(body, source, report), report);
  checkGroups(
    { rfc9309: read("rfc9309"), google: read("google"), legacy: read("legacy") },
    source.lines.count,
    report,
  );
  return findings.sort((a, b) => a.line - b.line);
}
