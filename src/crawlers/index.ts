export { type CrawlerToken, crawlers } from "./table.js";
export type { Crawler, CrawlerProfile, CrawlerPurpose, VerificationMethods } from "./types.js";
