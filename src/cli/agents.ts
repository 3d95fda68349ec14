import { type Crawler, findCrawler } from "../entries/crawlers.js";
import type { Mode } from "../entries/index.js";

/** A known crawler is checked by its profile, and in its own mode unless the user names another. */
export function lookUpAgent(name: string, mode?: Mode): { agent: Crawler | string; mode: Mode } {
  const crawler = findCrawler(name);
  return { agent: crawler ?? name, mode: mode ?? crawler?.mode ?? "rfc9309" };
}
