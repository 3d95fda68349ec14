import { BasicCrawler, CheerioCrawler } from "@crawlee/cheerio";
import { AdaptivePlaywrightCrawler, PlaywrightCrawler } from "@crawlee/playwright";
import { firefox } from "playwright-core";
import { describe, expect, it } from "vitest";
import { obeyRobots } from "../../src/entries/crawlee.js";
import { localClient } from "../support/clients.js";
import { crawl, inMemory } from "../support/crawl.js";
import { crawlerContract } from "../support/crawler-contract.js";
import { mistake } from "../support/errors.js";
import { startProxy } from "../support/proxy.js";
import { answer, inTurn, redirect, startSite } from "../support/sites.js";

// `npm run test:browser` runs the same contract for PlaywrightCrawler.
describe("CheerioCrawler", () => crawlerContract((urls, options) => crawl(CheerioCrawler, urls, options)));

it("sends pages through the client's proxy where the crawler has none", async () => {
  const [proxy, site] = [await startProxy(), await startSite({ "/": redirect("/a") })];
  await crawl(CheerioCrawler, [`http://site.test:${site.port}/`], {
    client: localClient({ proxy: proxy.url }),
  });
  expect(site.log.map(({ path, headers }) => path + headers.via)).toEqual([
    "/robots.txtproxy",
    "/proxy",
    "/aproxy",
  ]);
});

it("keeps a request's headers from another origin at which it had to wait", async () => {
  const target = await startSite({ "/robots.txt": inTurn(answer(503), answer(404)) });
  const site = await startSite({ "/": redirect(target.url()) });
  await crawl(CheerioCrawler, [{ url: site.url(), headers: { Authorization: "a", cookie: "b=1" } }]);
  const secretsOf = ({ headers }) => [headers.authorization, headers.cookie];
  expect([...site.pages(), ...target.pages()].map(secretsOf)).toEqual([
    ["a", "b=1"],
    [undefined, undefined],
  ]);
});

it("lets a BasicCrawler's handler spend its request's turn on sendRequest", async () => {
  const site = await startSite();
  const client = localClient({ maxConnections: 1, minDelayMs: 60_000, maxWaitMs: 0 });
  const { failed } = await crawl(BasicCrawler, [site.url()], {
    client,
    handle: ({ sendRequest }) => sendRequest(),
  });
  expect([failed, site.pages().map(({ headers }) => headers["user-agent"])]).toEqual([[], ["ExampleBot"]]);
});

it.each([
  ["what is no crawler", () => ({}), "Crawlee 3"],
  [
    "a crawler that lacks a method",
    () => Object.assign(new CheerioCrawler({}, inMemory()), { delayRequest: undefined }),
    "delayRequest",
  ],
  [
    "another HTTP client",
    () => new CheerioCrawler({ httpClient: { stream() {}, sendRequest() {} } }, inMemory()),
    "httpClient",
  ],
  ["Firefox", () => new PlaywrightCrawler({ launchContext: { launcher: firefox } }, inMemory()), "Chromium"],
  ["the adaptive crawler", () => new AdaptivePlaywrightCrawler({}, inMemory()), "PlaywrightCrawler"],
  ["a second call", () => obeyRobots(new CheerioCrawler({}, inMemory()), localClient()), "once"],
])("refuses %s", (_, create, cause) => {
  const crawler = create();
  expect(() => obeyRobots(crawler, localClient())).toThrow(mistake("invalid-argument", cause));
});
