export { findCrawler } from "../crawlers/find.js";
export { type CrawlerToken, crawlers } from "../crawlers/table.js";
export type { Crawler, CrawlerProfile, CrawlerPurpose, VerificationMethods } from "../crawlers/types.js";
