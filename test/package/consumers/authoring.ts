import { type LintFinding, lintFileFormat, lintRobotsTxt } from "robots-policy";
import {
  type AuditRow,
  auditRobotsTxt,
  diffRobotsTxt,
  type GroupPolicy,
  lintWithCrawlers,
  type RobotsDiff,
  writeRobotsTxt,
} from "robots-policy/authoring";
import {
  type Crawler,
  type CrawlerProfile,
  type CrawlerToken,
  crawlerPurposes,
  crawlers,
  findCrawler,
} from "robots-policy/crawlers";

export const tokens: CrawlerToken[] = ["Googlebot", "DeepSeekBot", "MJ12bot"];
export const found: Crawler | undefined = findCrawler("GPTBot");
const profile: CrawlerProfile = { token: "ExampleBot", mode: undefined, fallbacks: undefined };
const group: GroupPolicy = {
  agents: ["*", profile, crawlers.YouBot],
  allow: undefined,
  crawlDelay: undefined,
};
const text: string = writeRobotsTxt({
  groups: [group],
  block: ["ai-training", "GPTBot"],
  usage: { training: "disallowed", search: undefined },
  sitemaps: undefined,
});

export const findings: LintFinding[] = [lintRobotsTxt, lintFileFormat, lintWithCrawlers].flatMap((lint) =>
  lint(text, { mode: undefined }),
);
export const rows: AuditRow[] = auditRobotsTxt(new Uint8Array(), {
  path: undefined,
  purposes: crawlerPurposes,
});
const diff: RobotsDiff = diffRobotsTxt("", text, { agents: ["a", ["b", "c"], profile], urls: undefined });
export const delays: (number | undefined)[] = diff.records.flatMap((record) =>
  record.kind === "crawl-delay" ? [record.after] : [],
);

// @ts-expect-error A group needs its agents.
writeRobotsTxt({ groups: [{ disallow: ["/"] }] });
// @ts-expect-error There is no such purpose.
auditRobotsTxt(text, { purposes: ["ai"] });
