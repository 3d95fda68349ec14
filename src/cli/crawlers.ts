import { parseUrl } from "../base/url.js";
import { type AuditOptions, type AuditRow, auditRobotsTxt } from "../entries/authoring.js";
import { type CrawlerPurpose, crawlerPurposes } from "../entries/crawlers.js";
import { describeExplanation } from "../entries/index.js";
import { asUrl, type RobotsInput, readRobots } from "./input.js";
import { paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";
import { effectiveBody, parseWithNotes } from "./robots-file.js";

/** A refused robots.txt forbids everything to some crawlers, and nothing to others. */
function audit(input: RobotsInput, options: AuditOptions): AuditRow[] {
  const audits = new Map<string | Uint8Array, AuditRow[]>();
  const auditOf = (body: string | Uint8Array): AuditRow[] =>
    audits.getOrInsertComputed(body, () => auditRobotsTxt(body, options));
  return auditOf(input.bytes).map(
    ({ crawler }, place) => auditOf(effectiveBody(input, crawler.mode))[place] as AuditRow,
  );
}

function describeRow(row: AuditRow): string {
  const { token, operator, purposes, wildcardGroup, mayIgnoreRobotsTxt } = row.crawler;
  const why =
    describeExplanation(row) +
    (wildcardGroup ? "" : ' (it ignores the "*" group)') +
    (mayIgnoreRobotsTxt && !row.allowed ? " (but it may ignore robots.txt)" : "");
  return `${verdictWord(row.allowed)}  ${token.padEnd(28)} ${operator.padEnd(17)} ${purposes.join(", ").padEnd(23)} ${paint("dim", why)}`;
}

export async function crawlers(
  source: string,
  given: string | undefined,
  { purpose: purposes, json }: { purpose?: CrawlerPurpose[]; json?: boolean },
): Promise<void> {
  const site = asUrl(source);
  const path = given ?? (site && site.pathname !== "/robots.txt" ? site.href : "/");
  if (path[0] !== "/" && !parseUrl(path)) throw new UsageError(`the path must start with "/", got ${path}`);
  const input = await readRobots(source);
  parseWithNotes(input, "rfc9309");
  const rows = audit(input, { path, purposes });
  if (rows.some(({ allowed }) => !allowed)) process.exitCode = 1;
  if (json) {
    const flat = rows.map(
      ({
        crawler: { token, operator, purposes, wildcardGroup, mode, mayIgnoreRobotsTxt = false },
        ...answer
      }) => ({
        token,
        operator,
        purposes,
        wildcardGroup,
        mode,
        mayIgnoreRobotsTxt,
        ...answer,
      }),
    );
    return writeLines([toJson(flat)]);
  }
  const sections = [...new Set(purposes ?? crawlerPurposes)].map((purpose) => {
    const own = rows.filter(({ crawler }) => crawler.purposes.includes(purpose));
    const heading = `${purpose}: ${own.filter(({ allowed }) => allowed).length} of ${own.length} allowed`;
    return [heading, ...own.map(describeRow)].join("\n");
  });
  return writeLines([sections.join("\n\n")]);
}
