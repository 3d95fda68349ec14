// The crawlers of which more is known than a name and a purpose. docs/crawlers.md names the sources.

import type { Crawler, CrawlerPurpose } from "./types.js";

/** Unless a row says otherwise, its evidence is second-hand. */
export type Row = Partial<Crawler> & Pick<Crawler, "operator" | "purposes">;

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const KEY_DIRECTORY = "/.well-known/http-message-signatures-directory";
const AMAZON_RANGES = "https://developer.amazon.com/amazonbot/";
const FIRST_HAND = { evidence: "operator" } as const;
const GOOGLE_RANGES = "https://developers.google.com/static/crawling/ipranges/";

const GOOGLE = { operator: "Google", mode: "google", obeysCrawlDelay: false, cacheMs: DAY } as const;
const GOOGLE_COMMON = {
  ...FIRST_HAND,
  ...GOOGLE,
  // Not googleusercontent.com, which Google's customers can get, nor google.com, which covers its proxies.
  reverseDns: ["crawl-*.googlebot.com", "geo-crawl-*.geo.googlebot.com"],
  ranges: [`${GOOGLE_RANGES}common-crawlers.json`],
};
const GOOGLE_SPECIAL = {
  ...GOOGLE,
  wildcardGroup: false,
  reverseDns: ["rate-limited-proxy-*.google.com"],
  ranges: [`${GOOGLE_RANGES}special-crawlers.json`],
};
const GOOGLE_FETCHER = { ...GOOGLE, purposes: ["user-triggered"], mayIgnoreRobotsTxt: true } as const;
// Google lists its own fetchers apart from those that its customers run, but does not say which name is on which list.
const GOOGLE_ANY_FETCHER = {
  ...GOOGLE_FETCHER,
  reverseDns: ["google-proxy-*.google.com", ".gae.googleusercontent.com"],
  ranges: [
    `${GOOGLE_RANGES}user-triggered-fetchers-google.json`,
    `${GOOGLE_RANGES}user-triggered-fetchers.json`,
  ],
};
const YANDEX = {
  operator: "Yandex",
  fallbacks: ["Yandex"],
  obeysCrawlDelay: false,
  reverseDns: [".yandex.ru", ".yandex.net", ".yandex.com"],
};
const BING = {
  operator: "Microsoft",
  reverseDns: [".search.msn.com"],
  ranges: ["https://www.bing.com/toolbox/bingbot.json"],
};
const BAIDU = { operator: "Baidu", purposes: ["search"], reverseDns: [".baidu.com", ".baidu.jp"] } as const;
const AHREFS = {
  operator: "Ahrefs",
  purposes: ["seo"],
  ranges: ["https://api.ahrefs.com/v3/public/crawler-ip-ranges"],
} as const;
const ANTHROPIC = {
  operator: "Anthropic",
  obeysCrawlDelay: true,
  ranges: ["https://claude.com/crawling/bots.json"],
};

function row(operator: string, purposes: readonly CrawlerPurpose[], rest?: Partial<Crawler>): Row {
  return { operator, purposes, ...rest };
}

export const DOCUMENTED = {
  Googlebot: { ...GOOGLE_COMMON, purposes: ["search"] },
  "Googlebot-Image": { ...GOOGLE_COMMON, purposes: ["search"], fallbacks: ["Googlebot"] },
  "Googlebot-Video": { ...GOOGLE_COMMON, purposes: ["search"], fallbacks: ["Googlebot"] },
  "Googlebot-News": { ...GOOGLE_COMMON, purposes: ["search"], fallbacks: ["Googlebot"] },
  "Storebot-Google": { ...GOOGLE_COMMON, purposes: ["search"] },
  "Google-InspectionTool": { ...GOOGLE_COMMON, purposes: ["user-triggered"], fallbacks: ["Googlebot"] },
  "Google-CloudVertexBot": { ...GOOGLE_COMMON, purposes: ["user-triggered"], fallbacks: ["Googlebot"] },
  GoogleOther: { ...GOOGLE_COMMON, purposes: ["general"] },
  "GoogleOther-Image": { ...GOOGLE_COMMON, purposes: ["general"], fallbacks: ["GoogleOther"] },
  "GoogleOther-Video": { ...GOOGLE_COMMON, purposes: ["general"], fallbacks: ["GoogleOther"] },
  "Google-Extended": { ...GOOGLE, ...FIRST_HAND, purposes: ["ai-training"], controlOnly: true },
  "AdsBot-Google": { ...GOOGLE_SPECIAL, purposes: ["ads"] },
  "AdsBot-Google-Mobile": { ...GOOGLE_SPECIAL, purposes: ["ads"] },
  "Mediapartners-Google": { ...GOOGLE_SPECIAL, purposes: ["ads"] },
  "APIs-Google": { ...GOOGLE_SPECIAL, purposes: ["general"] },
  "Google-Safety": { ...GOOGLE_SPECIAL, purposes: ["general"], mayIgnoreRobotsTxt: true },
  "Google-Site-Verification": GOOGLE_ANY_FETCHER,
  "FeedFetcher-Google": { ...GOOGLE_ANY_FETCHER, ...FIRST_HAND },
  "Google-Read-Aloud": GOOGLE_ANY_FETCHER,
  "Google-Agent": {
    ...FIRST_HAND,
    ...GOOGLE_FETCHER,
    reverseDns: ["google-proxy-*.google.com"],
    ranges: [`${GOOGLE_RANGES}user-triggered-agents.json`],
    keyDirectories: [`https://agent.bot.goog${KEY_DIRECTORY}`],
  },
  "Google-NotebookLM": GOOGLE_FETCHER,
  "Google-Gemini-CLI": GOOGLE_FETCHER,
  "GoogleAgent-Mariner": GOOGLE_FETCHER,
  "GoogleAgent-URLContext": GOOGLE_FETCHER,
  "Gemini-Deep-Research": GOOGLE_FETCHER,
  bingbot: { ...BING, purposes: ["search", "ai-search"], fallbacks: ["msnbot"], obeysCrawlDelay: true },
  adidxbot: { ...BING, purposes: ["ads"] },
  BingPreview: { ...BING, purposes: ["preview"] },
  MicrosoftPreview: { ...BING, purposes: ["preview"] },
  Applebot: row("Apple", ["search", "ai-search"], {
    ...FIRST_HAND,
    fallbacks: ["Googlebot"],
    obeysCrawlDelay: false,
    reverseDns: [".applebot.apple.com"],
    ranges: ["https://search.developer.apple.com/applebot.json"],
  }),
  "Applebot-Extended": row("Apple", ["ai-training"], { ...FIRST_HAND, controlOnly: true }),
  YandexBot: { ...FIRST_HAND, ...YANDEX, purposes: ["search"] },
  YandexImages: { ...YANDEX, purposes: ["search"] },
  YandexVideo: { ...YANDEX, purposes: ["search"] },
  YandexMedia: { ...YANDEX, purposes: ["search"] },
  YandexNews: { ...YANDEX, purposes: ["search"] },
  YandexBlogs: { ...YANDEX, purposes: ["search"] },
  YandexRenderResourcesBot: { ...YANDEX, purposes: ["search"] },
  YandexAdditionalBot: { ...YANDEX, purposes: ["ai-search"] },
  YandexAdditional: { ...YANDEX, purposes: ["ai-search"] },
  Slurp: row("Yahoo", ["search"], {
    ...FIRST_HAND,
    mode: "legacy",
    obeysCrawlDelay: true,
    reverseDns: [".crawl.yahoo.net"],
  }),
  "YahooSeeker/M1A1-R2D2": row("Yahoo", ["search"], {
    ...FIRST_HAND,
    mode: "legacy",
    obeysCrawlDelay: true,
    alwaysReadsHomePage: true,
  }),
  Baiduspider: BAIDU,
  "Baiduspider-render": BAIDU,
  "Baiduspider-image": BAIDU,
  "Baiduspider-video": BAIDU,
  "Baiduspider-news": BAIDU,
  DuckDuckBot: row("DuckDuckGo", ["search"], { ranges: ["https://duckduckgo.com/duckduckbot.json"] }),
  DuckAssistBot: row("DuckDuckGo", ["ai-search"], { ranges: ["https://duckduckgo.com/duckassistbot.json"] }),
  SeznamBot: row("Seznam", ["search"], FIRST_HAND),
  Yeti: row("Naver", ["search"]),
  PetalBot: row("Huawei", ["search", "ai-search"]),
  YottisBot: row("Yottis", ["search"], {
    ...FIRST_HAND,
    obeysCrawlDelay: true,
    cacheMs: DAY,
    minDelayMs: 1000,
    maxConnections: 2,
    reverseDns: [".bot.yottis.ru"],
  }),
  YouBot: row("You.com", ["search", "ai-search"], {
    ...FIRST_HAND,
    obeysCrawlDelay: true,
    cacheMs: 30 * MINUTE,
    reverseDns: ["youbot-{ip}.search.you.com"],
    ranges: ["68.67.112.0/24"],
    keyDirectories: [`https://you.com${KEY_DIRECTORY}`],
  }),
  GPTBot: row("OpenAI", ["ai-training"], { ranges: ["https://openai.com/gptbot.json"] }),
  "OAI-SearchBot": row("OpenAI", ["ai-search"], { ranges: ["https://openai.com/searchbot.json"] }),
  "ChatGPT-User": row("OpenAI", ["user-triggered"], {
    mayIgnoreRobotsTxt: true,
    ranges: ["https://openai.com/chatgpt-user.json"],
    keyDirectories: [`https://chatgpt.com${KEY_DIRECTORY}`],
  }),
  "OAI-AdsBot": row("OpenAI", ["ads"]),
  ClaudeBot: { ...ANTHROPIC, purposes: ["ai-training"] },
  "Claude-SearchBot": { ...ANTHROPIC, purposes: ["ai-search"] },
  "Claude-User": { ...ANTHROPIC, purposes: ["user-triggered"] },
  PerplexityBot: row("Perplexity", ["ai-search"], {
    ranges: ["https://www.perplexity.com/perplexitybot.json"],
  }),
  "Perplexity-User": row("Perplexity", ["user-triggered"], {
    mayIgnoreRobotsTxt: true,
    ranges: ["https://www.perplexity.com/perplexity-user.json"],
  }),
  "meta-externalagent": row("Meta", ["ai-training"]),
  "meta-webindexer": row("Meta", ["ai-search"]),
  "meta-externalfetcher": row("Meta", ["user-triggered"], { mayIgnoreRobotsTxt: true }),
  facebookexternalhit: row("Meta", ["preview", "user-triggered"]),
  Amazonbot: row("Amazon", ["general", "ai-training"], {
    ...FIRST_HAND,
    obeysCrawlDelay: false,
    ranges: [`${AMAZON_RANGES}ip-addresses/`],
  }),
  "Amzn-SearchBot": row("Amazon", ["search", "ai-search"], {
    obeysCrawlDelay: false,
    ranges: [`${AMAZON_RANGES}searchbot-ip-addresses/`],
  }),
  "Amzn-User": row("Amazon", ["user-triggered"], {
    obeysCrawlDelay: false,
    mayIgnoreRobotsTxt: true,
    ranges: [`${AMAZON_RANGES}live-ip-addresses/`],
  }),
  "MistralAI-Training": row("Mistral", ["ai-training"]),
  "MistralAI-Index": row("Mistral", ["ai-search"], {
    ranges: ["https://mistral.ai/mistralai-index-ips.json"],
  }),
  "MistralAI-User": row("Mistral", ["user-triggered"], {
    ranges: ["https://mistral.ai/mistralai-user-ips.json"],
  }),
  Bytespider: row("ByteDance", ["ai-training"], { mayIgnoreRobotsTxt: true }),
  AI2Bot: row("Ai2", ["ai-training"]),
  CCBot: row("Common Crawl", ["archive", "ai-training"], {
    reverseDns: [".crawl.commoncrawl.org"],
    reverseDnsIpv4Only: true,
    ranges: ["https://index.commoncrawl.org/ccbot.json"],
  }),
  AhrefsBot: AHREFS,
  AhrefsSiteAudit: AHREFS,
  AmazonAdBot: row("Amazon", ["ads"], { reverseDns: [".amazonadbot.com"] }),
  "archive.org_bot": row("Internet Archive", ["archive"]),
} satisfies Record<string, Row>;
