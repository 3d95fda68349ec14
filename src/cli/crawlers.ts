import { parseUrl } from "../base/url.js";
import { crawlers as table } from "../crawlers/table.js";
import { describeExplanation } from "../robots/describe.js";
import { asUrl, readRobots } from "./input.js";
import { paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";
import { parseQuietly, parseWithNotes } from "./robots-file.js";

export async function crawlers(
  source: string,
  path: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  const site = asUrl(source);
  const target = path ?? (site && site.pathname !== "/robots.txt" ? site.href : "/");
  if (target[0] !== "/" && !parseUrl(target))
    throw new UsageError(`the path must start with "/", got ${target}`);
  const input = await readRobots(source);
  const readings = {
    rfc9309: parseWithNotes(input, "rfc9309"),
    google: parseQuietly(input, "google"),
    legacy: parseQuietly(input, "legacy"),
  };
  const rows = Object.values(table).map(
    ({ token, operator, purposes, fallbacks, wildcardGroup, mode, mayIgnoreRobotsTxt = false }) => ({
      token,
      operator,
      purposes,
      wildcardGroup,
      mayIgnoreRobotsTxt,
      ...readings[mode]
        .forAgent([token, ...fallbacks], { wildcardGroup })
        .explain(parseUrl(target) ?? target),
    }),
  );
  if (rows.some(({ allowed }) => !allowed)) process.exitCode = 1;
  if (json) return writeLines([toJson(rows)]);
  const columns = (crawler: string, operator: string, purpose: string): string =>
    crawler.padEnd(26) + operator.padEnd(18) + purpose.padEnd(22);
  return writeLines([
    `VERDICT     ${columns("CRAWLER", "OPERATOR", "PURPOSE")}WHY`,
    ...rows.map((row) => {
      const why =
        describeExplanation(row) +
        (row.wildcardGroup ? "" : ' (it ignores the "*" group)') +
        (row.mayIgnoreRobotsTxt && !row.allowed ? " (but it may ignore robots.txt)" : "");
      return `${verdictWord(row.allowed)}  ${columns(row.token, row.operator, row.purposes.join(", "))}${paint("dim", why)}`;
    }),
  ]);
}
