import { invalidOption } from "../base/errors.js";
import { knownOptions } from "../base/options.js";
import type { BodyInput } from "../base/text.js";
import { crawlers } from "../crawlers/table.js";
import { CRAWLER_PURPOSES, type Crawler, type CrawlerPurpose } from "../crawlers/types.js";
import type { AgentRules } from "../robots/agent-rules.js";
import { parseRobotsTxt, type RobotsTxt } from "../robots/robots-txt.js";
import type { Mode } from "../robots/syntax/modes.js";
import type { Explanation } from "../robots/types.js";
import type { Usage } from "../usage/statements.js";
import { isReadable } from "../usage/weigh.js";
import { listOption, urlOption } from "./arguments.js";
import { usageOf } from "./usage.js";

export interface AuditOptions {
  /** A path or an absolute URL. @default "/" */
  path?: string | URL | undefined;
  /** Only the crawlers that have one of these purposes. @default all */
  purposes?: readonly CrawlerPurpose[] | undefined;
}

export interface AuditRow extends Explanation {
  readonly crawler: Crawler;
  /** The name whose groups it obeys, in lower case, or `*`. Absent if no group applies. */
  readonly group?: string;
  /** The seconds that the file asks for. `crawler.obeysCrawlDelay` says whether it listens. */
  readonly crawlDelay?: number;
  readonly usage: Usage;
}

function answerOf(rules: AgentRules, url: string): Omit<AuditRow, "crawler"> {
  const explanation = rules.explain(url);
  const { group, crawlDelay } = rules;
  return {
    ...explanation,
    ...(group !== undefined && { group }),
    ...(crawlDelay !== undefined && { crawlDelay }),
    usage: usageOf(rules, url, isReadable(explanation)),
  };
}

/**
 * What a robots.txt says to each known crawler, read as that crawler reads it.
 * @example auditRobotsTxt(body, { purposes: ["ai-training"] }).filter(({ allowed }) => allowed)
 */
export function auditRobotsTxt(body: BodyInput, options?: AuditOptions | null): AuditRow[] {
  const { path = "/", purposes = CRAWLER_PURPOSES } = knownOptions(options, ["path", "purposes"]);
  const url = urlOption("path", path);
  const wanted = listOption("purposes", purposes);
  for (const purpose of wanted) {
    if (!CRAWLER_PURPOSES.includes(purpose))
      invalidOption("A purpose", `one of ${CRAWLER_PURPOSES.join(", ")}`, purpose);
  }
  const files = new Map<Mode, RobotsTxt>();
  // Most crawlers share the "*" group, which is read once for all of them.
  const answers = new Map<string, Omit<AuditRow, "crawler">>();
  return Object.values(crawlers)
    .filter((crawler) => crawler.purposes.some((purpose) => wanted.includes(purpose)))
    .map((crawler) => {
      const rules = files
        .getOrInsertComputed(crawler.mode, (mode) => parseRobotsTxt(body, { mode }))
        .forAgent(crawler);
      const key = `${crawler.mode} ${rules.group} ${crawler.alwaysReadsHomePage}`;
      const answer = answers.getOrInsertComputed(key, () => answerOf(rules, url));
      return { crawler, ...answer, usage: { ...answer.usage } };
    });
}
