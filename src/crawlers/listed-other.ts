// Names from arcjet/well-known-bots at 0637e27 (MIT). Operators and purposes are model-labelled.

import type { Listing } from "./types.js";

export const OTHER_LISTING = {
  search: {
    msnbot: "Microsoft",
    "msnbot-media": "Microsoft",
    Sogou: "Sogou",
    "360Spider": "Qihoo 360",
    YisouSpider: "Shenma",
    coccocbot: "Coc Coc",
    "Mail.RU_Bot": "Mail.ru",
    MojeekBot: "Mojeek",
    Qwantify: "Qwant",
    SeekportBot: "Seekport",
    yacybot: "YaCy",
  },
  seo: {
    SemrushBot: "Semrush",
    MJ12bot: "Majestic",
    DotBot: "Moz",
    rogerbot: "Moz",
    BLEXBot: "WebMeUp",
    DataForSeoBot: "DataForSEO",
    Barkrowler: "Babbar",
    serpstatbot: "Serpstat",
    SEOkicks: "SEOkicks",
    RyteBot: "Ryte",
    OnCrawl: "Oncrawl",
  },
  preview: {
    Twitterbot: "X",
    LinkedInBot: "LinkedIn",
    Pinterestbot: "Pinterest",
    "Slackbot-LinkExpanding": "Slack",
    "Slack-ImgProxy": "Slack",
    Discordbot: "Discord",
    TelegramBot: "Telegram",
    WhatsApp: "Meta",
    SkypeUriPreview: "Microsoft",
    redditbot: "Reddit",
    Embedly: "Embedly",
    Iframely: "Iframely",
  },
  ads: {
    CriteoBot: "Criteo",
    proximic: "Comscore",
    GrapeshotCrawler: "Oracle",
    Quantcastbot: "Quantcast",
  },
  archive: {
    ia_archiver: "Alexa Internet",
    heritrix: "Unknown",
    ArchiveBot: "Archive Team",
  },
  general: {
    TurnitinBot: "Turnitin",
    "magpie-crawler": "Brandwatch",
    trendictionbot: "Trendiction",
    AwarioRssBot: "Awario",
    AwarioSmartBot: "Awario",
  },
} satisfies Listing;
