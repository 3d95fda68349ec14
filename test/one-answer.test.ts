// The same file, crawler and URL must get the same verdict through every door.

import { describe, expect, it } from "vitest";
import { crawlers, findCrawler } from "../src/entries/crawlers.js";
import { decide, parseRobotsTxt } from "../src/entries/index.js";
import { localClient } from "./support/clients.js";
import { runNode } from "./support/run.js";
import { startSite } from "./support/sites.js";

const NAMES = [
  "Googlebot",
  "Googlebot-Image",
  "AdsBot-Google",
  "Applebot",
  "bingbot",
  "YahooSeeker/M1A1-R2D2",
  "GPTBot",
];
const PATHS = ["/", "/x", "/cart", "/docs/"];
const cli = async (...args) =>
  (await runNode(["dist/cli.js", ...args, "--json"])).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

// For each crawler, a digit for each path: 1 is allowed.
describe.each([
  [
    "User-agent: Googlebot\nDisallow: /\n\nUser-agent: *\nDisallow: /cart",
    "0000 0000 1111 0000 1101 1101 1101",
  ],
  [
    "User-agent: *\nDisallow: /\nAllow: /x\nAllow: /docs/index.html\n\nUser-agent: msnbot\nDisallow: /x",
    "0101 0101 1111 0100 1011 1000 0100",
  ],
])("%j", (text, expected) => {
  const table = async (isAllowed) => {
    const rows = await Promise.all(
      NAMES.map((name) => Promise.all(PATHS.map((path) => isAllowed(name, path)))),
    );
    return rows.map((row) => row.map(Number).join("")).join(" ");
  };
  const parse = (name) => parseRobotsTxt(text, { mode: crawlers[name].mode });

  it.each(
    Object.entries({
      forAgent: (name, path) => parse(name).forAgent(crawlers[name]).isAllowed(path),
      explain: (name, path) => parse(name).explain(path, findCrawler(name.toUpperCase())).allowed,
      decide: (name, url) => decide({ url, agent: crawlers[name], robots: parse(name) }).crawl,
    }),
  )("through %s", async (_, isAllowed) => expect(await table(isAllowed)).toBe(expected));

  it.each(["agent", "profile"])("through a client's %s", async (option) => {
    const site = await startSite({ "/robots.txt": text });
    const client = (name) => localClient({ agent: undefined, [option]: crawlers[name] });
    expect(
      await table(async (name, path) => (await client(name).check(site.url(path))).verdict === "allowed"),
    ).toBe(expected);
  });

  it("through each command", async () => {
    const site = await startSite({ "/robots.txt": text });
    const agents = NAMES.flatMap((name) => ["--agent", name]);
    const checked = await cli("check", site.url("/robots.txt"), ...PATHS, ...agents);
    expect(
      await table((name, path) => checked.find(({ agent, url }) => agent === name && url === path).allowed),
    ).toBe(expected);
    const [audits, pages] = [{}, {}];
    for (const path of PATHS)
      [[audits[path]], pages[path]] = await Promise.all([
        cli("crawlers", site.url(), path),
        cli("page", site.url(path), ...agents),
      ]);
    expect(await table((name, path) => audits[path].find(({ token }) => token === name).allowed)).toBe(
      expected,
    );
    expect(await table((name, path) => pages[path].find(({ agent }) => agent === name).crawl)).toBe(expected);
  });
});

it("finds a crawler by its name or header, and no other", () => {
  const found = [
    "googlebot-IMAGE",
    "Mozilla/5.0 (compatible; bingbot/2.0)",
    "constructor",
    "Mozilla/5.0",
    "",
  ].map(findCrawler);
  expect(found).toEqual([crawlers["Googlebot-Image"], crawlers.bingbot, undefined, undefined, undefined]);
});

it("keeps a profile apart from its bare name in the shorthand", () => {
  const robots = parseRobotsTxt("User-agent: *\nDisallow: /");
  const agents = ["AdsBot-Google", crawlers["AdsBot-Google"], ["AdsBot-Google"]];
  expect(agents.map((agent) => robots.isAllowed("/", agent))).toEqual([false, true, false]);
  expect(robots.forAgent(agents[1], { wildcardGroup: true }).isAllowed("/")).toBe(false);
});
