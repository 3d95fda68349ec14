import type { BodyInput } from "../../base/text.js";
import { type ParseOptions, readSource } from "../../robots/syntax/source.js";
import { checkFile, checkOctets } from "./file-checks.js";
import { collectFindings, type LintFinding } from "./findings.js";
import { checkGroups } from "./group-checks.js";
import { checkLines } from "./line-checks.js";

/**
 * Finds the mistakes in a robots.txt, in line order. `mode` sets how single lines are read and the size limit;
 * groups and precedence are judged by RFC 9309, with the other modes' verdicts set beside it.
 * @example lintRobotsTxt("User-agent: *\nDisallow: cart")[0].fix // "Disallow: /cart"
 */
export function lintRobotsTxt(body: BodyInput, options?: ParseOptions | null): LintFinding[] {
  const source = readSource(body, options);
  return collectFindings((report) => {
    const format = checkFile(body, source, report);
    if (format === "binary") return;
    checkOctets(source.lines, report);
    checkLines(source.lines, format === "text", report);
    checkGroups(source, report);
  });
}

/** Only the findings about the file as a whole: `html-page`, `utf-16`, `binary-file` and `past-max-bytes`. */
export function lintFileFormat(body: BodyInput, options?: ParseOptions | null): LintFinding[] {
  return collectFindings((report) => checkFile(body, readSource(body, options), report));
}
