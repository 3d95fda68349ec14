import type { CrawlerPurpose } from "robots-policy/crawlers";

export const PURPOSE_NAMES: Readonly<Record<CrawlerPurpose, string>> = {
  search: "Search engines",
  "ai-search": "AI search",
  "ai-training": "AI training",
  "ai-data": "Other AI data collection",
  "user-triggered": "Fetches for a user",
  preview: "Link previews",
  seo: "SEO tools",
  ads: "Advertising",
  archive: "Archives",
  general: "General crawlers",
  unknown: "Purpose not known",
};
