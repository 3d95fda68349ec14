import { parseUrl } from "../base/url.js";
import { type AuditOptions, type AuditRow, auditRobotsTxt } from "../entries/authoring.js";
import { type CrawlerPurpose, crawlerPurposes } from "../entries/crawlers.js";
import { describeExplanation } from "../entries/index.js";
import { asUrl, type RobotsInput } from "./input.js";
import { paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";
import { readTextFile } from "./text-file.js";

/** A refused robots.txt forbids everything to some crawlers, and nothing to others. */
async function audit({ bytes, status = 200 }: RobotsInput, options: AuditOptions): Promise<AuditRow[]> {
  const rows = auditRobotsTxt(bytes, options);
  if (status < 300) return rows;
  const { robotsAccess } = await import("../entries/client.js");
  const closed = auditRobotsTxt("User-agent: *\nDisallow: /", options);
  return rows.map((row, place) =>
    robotsAccess(status, row.crawler.mode) === "disallow-all" ? (closed[place] as AuditRow) : row,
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
  const rows = await audit(await readTextFile(source), { path, purposes });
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
