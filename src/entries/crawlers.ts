export { findCrawler } from "../crawlers/find.js";
export { type CrawlerToken, crawlers } from "../crawlers/table.js";
export {
  CRAWLER_PURPOSES as crawlerPurposes,
  type Crawler,
  type CrawlerEvidence,
  type CrawlerProfile,
  type CrawlerPurpose,
  type VerificationMethods,
} from "../crawlers/types.js";
