import { agentName } from "../base/agent.js";
import { invalidArgument } from "../base/errors.js";
import { crawlers } from "./table.js";
import type { Crawler } from "./types.js";

let byName: Map<string, Crawler> | undefined;

/**
 * The known crawler that a token or a whole User-Agent header names, ignoring case.
 * @example findCrawler("Mozilla/5.0 (compatible; bingbot/2.0)")?.operator // "Microsoft"
 */
export function findCrawler(nameOrHeader: string): Crawler | undefined {
  if (typeof nameOrHeader !== "string") invalidArgument("The name", "a string", nameOrHeader);
  if (!nameOrHeader.trim()) return undefined;
  byName ??= new Map(Object.values(crawlers).map((crawler) => [agentName(crawler.token, true), crawler]));
  // A token may hold a named version, as YahooSeeker/M1A1-R2D2 does.
  return byName.get(agentName(nameOrHeader, true)) ?? byName.get(agentName(nameOrHeader));
}
