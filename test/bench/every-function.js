// Every pure public function, on inputs from seeds that no other suite uses. Chromium runs the same code.
import * as root from "robots-policy";
import { auditRobotsTxt, diffRobotsTxt, writeRobotsTxt } from "robots-policy/authoring";
import { findCrawler } from "robots-policy/crawlers";
import robotsParser from "robots-policy/robots-parser";
import { readSitemap } from "robots-policy/sitemap";
import { generateFile, generatePage, generateSitemap, generateUrls, randomSource } from "./generate.js";

/** Rules in a file. A page has ten paragraphs for each, a sitemap ten entries, and a header a quarter of a line. */
export const SIZES = [4, 40, 400];
const AGENT = "YouBot";
const ADDRESS = "https://example.com/robots.txt";
const HEADER =
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; YouBot/1.0; +https://docs.you.com/youbot)";

const bytesOf = (text) => new TextEncoder().encode(text);
/** As input arrives from the network: flat strings, not chains of concatenations. */
const flat = (value) => JSON.parse(JSON.stringify(value));

function makeSite(random, rules) {
  const text = flat(generateFile(random, rules));
  const urls = generateUrls(random, text);
  const html = flat(generatePage(random, rules * 10));
  return {
    text,
    urls,
    html,
    htmlBytes: bytesOf(html),
    edited: flat(`${text}User-agent: *\nDisallow: /${random.word()}\n`),
    bytes: bytesOf(text),
    utf16: Uint16Array.from(`\ufeff${text}`, (unit) => unit.charCodeAt(0)).buffer,
    objects: urls.map((url) => new URL(url)),
    unusual: flat(urls.map((url) => `${url}é#top`)),
    sitemap: bytesOf(generateSitemap(random, rules * 10)),
    paths: text.match(/(?<=: )\/.*/g),
    tags: Array.from({ length: rules }, (_, n) => ({
      name: n ? `og:${n}` : "robots",
      content: "index, follow",
    })),
    header: Array(rules / 4).fill("otherbot: noindex, youbot: max-snippet: 20"),
  };
}

const crawl =
  ({ body = "text", urls = "urls", options, ask = (rules, url) => rules.isAllowed(url) } = {}) =>
  (site) => {
    const robots = root.parseRobotsTxt(site[body], options);
    const rules = robots.forAgent(AGENT);
    for (const url of site[urls]) ask(rules, url, robots);
  };

const JOBS = {
  "Parse and 100 checks": crawl(),
  "… `google` mode": crawl({ options: { mode: "google" } }),
  "… `legacy` mode": crawl({ options: { mode: "legacy" } }),
  "… the `url` option": crawl({ options: { url: ADDRESS } }),
  "… bytes": crawl({ body: "bytes" }),
  "… UTF-16 bytes": crawl({ body: "utf16" }),
  "… `URL` objects": crawl({ urls: "objects" }),
  "… URLs that need the full parser": crawl({ urls: "unusual" }),
  "… `explain`": crawl({ ask: (rules, url) => rules.explain(url) }),
  "… the shorthand, with a whole header": crawl({ ask: (_, url, robots) => robots.isAllowed(url, HEADER) }),
  "… `covers`": crawl({ options: { url: ADDRESS }, ask: (_, url, robots) => robots.covers(url) }),
  "… `decide`": crawl({ ask: (robots, url) => root.decide({ url, agent: AGENT, robots }) }),
  "… the `robots-parser` entry": ({ text, urls }) => {
    const robots = robotsParser(ADDRESS, text);
    for (const url of urls) robots.isAllowed(url, AGENT);
  },
  "Parse and `groups`": ({ text }) => root.parseRobotsTxt(text).groups,
  "Parse and `sitemaps`": ({ text }) => root.parseRobotsTxt(text).sitemaps,
  "Parse and `readExtensions`": ({ text }) => root.readExtensions(root.parseRobotsTxt(text)),
  "`lintRobotsTxt`": ({ text }) => root.lintRobotsTxt(text),
  "`lintFileFormat`": ({ bytes }) => root.lintFileFormat(bytes),
  "`auditRobotsTxt`": ({ text }) => auditRobotsTxt(text),
  "`diffRobotsTxt`": ({ text, edited }) => diffRobotsTxt(text, edited),
  "`writeRobotsTxt`": ({ paths }) => writeRobotsTxt({ groups: [{ agents: ["*"], disallow: paths }] }),
  "`parseMetaRobots`": ({ html }) => root.parseMetaRobots(html, AGENT),
  "… from bytes": ({ htmlBytes }) => root.parseMetaRobots(htmlBytes, AGENT),
  "`parseMetaTags`": ({ tags }) => root.parseMetaTags(tags, AGENT),
  "`parseXRobotsTag`": ({ header }) => root.parseXRobotsTag(header, AGENT),
  "`readSitemap`": ({ sitemap }) => Array.fromAsync(readSitemap(sitemap)),
  "`productToken`": () => root.productToken(HEADER),
  "`findCrawler`": () => findCrawler(HEADER),
  "`isFollowable`": () => root.isFollowable("noopener noreferrer ugc"),
};

/** For each job, the microseconds of one call at each size: the best of three rounds of 40 ms. */
export async function timeEveryFunction() {
  const times = Object.fromEntries(Object.keys(JOBS).map((name) => [name, SIZES.map(() => Infinity)]));
  const sitesBySize = SIZES.map((rules) => {
    const random = randomSource(rules);
    return Array.from({ length: 20 }, () => makeSite(random, rules));
  });
  for (let round = 0; round < 3; round++) {
    for (const [name, job] of Object.entries(JOBS)) {
      for (const [size, sites] of sitesBySize.entries()) {
        const start = performance.now();
        let calls = 0;
        for (; performance.now() - start < 40; calls += sites.length) {
          for (const site of sites) {
            const result = job(site);
            if (result instanceof Promise) await result;
          }
        }
        times[name][size] = Math.min(times[name][size], ((performance.now() - start) * 1000) / calls);
      }
    }
  }
  return times;
}
