import { DOCUMENTED, type Row } from "./documented.js";
import { AI_LISTING, REPORTED_TO_IGNORE } from "./listed-ai.js";
import { OTHER_LISTING } from "./listed-other.js";
import type { Crawler, CrawlerEvidence, CrawlerPurpose, Listing } from "./types.js";

type TokensOf<Listed> = { [Purpose in keyof Listed]: keyof Listed[Purpose] }[keyof Listed];

export type CrawlerToken =
  keyof typeof DOCUMENTED | TokensOf<typeof AI_LISTING> | TokensOf<typeof OTHER_LISTING>;

function rowsOf(listing: Listing, evidence: CrawlerEvidence): [string, Row][] {
  return Object.entries(listing).flatMap(([purpose, operators]) =>
    Object.entries(operators).map(([token, operator]): [string, Row] => [
      token,
      {
        operator,
        purposes: [purpose as CrawlerPurpose],
        evidence,
        ...(REPORTED_TO_IGNORE.includes(token) && { mayIgnoreRobotsTxt: true }),
      },
    ]),
  );
}

/** Known crawlers by product token. */
export const crawlers: Readonly<Record<CrawlerToken, Crawler>> = Object.fromEntries(
  [
    ...Object.entries<Row>(DOCUMENTED),
    ...rowsOf(OTHER_LISTING, "well-known-bots"),
    ...rowsOf(AI_LISTING, "ai.robots.txt"),
  ].map(([token, known]): [string, Crawler] => [
    token,
    { token, fallbacks: [], wildcardGroup: true, mode: "rfc9309", evidence: "second-hand", ...known },
  ]),
) as Record<CrawlerToken, Crawler>;
