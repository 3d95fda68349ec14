import { PlaywrightCrawler } from "@crawlee/playwright";
import { describe, expect, it } from "vitest";
import { chromiumOptions } from "../../browser/chromium.js";
import { localClient } from "../../support/clients.js";
import { crawl } from "../../support/crawl.js";
import { crawlerContract } from "../../support/crawler-contract.js";
import { PASSWORD, startProxy } from "../../support/proxy.js";
import { redirect, startSite } from "../../support/sites.js";

describe("PlaywrightCrawler", () =>
  crawlerContract((urls, options) =>
    crawl(PlaywrightCrawler, urls, { launchContext: { launchOptions: chromiumOptions() }, ...options }),
  ));

it("sends no page direct when only the client has a proxy", async () => {
  const [site, proxy] = [await startSite(), await startProxy()];
  const { handled, failed } = await crawl(PlaywrightCrawler, [site.url()], {
    client: localClient({ proxy: proxy.url }),
    launchContext: { launchOptions: chromiumOptions() },
  });
  expect([handled, site.pages(), failed]).toEqual([[], [], [expect.stringContaining("proxyConfiguration")]]);
});

it("sends robots.txt through a proxy in the browser's launch options", async () => {
  const [site, proxy] = [await startSite(), await startProxy()];
  const own = { server: new URL(proxy.url).host, username: "user", password: PASSWORD };
  const { handled } = await crawl(PlaywrightCrawler, [site.url()], {
    launchContext: { launchOptions: { ...chromiumOptions(), proxy: own } },
  });
  expect([handled, site.paths()[0]]).toEqual([["/"], "/robots.txt"]);
  expect(site.log.filter(({ headers }) => headers.via !== "proxy")).toEqual([]);
});

it("guards each context when every page has its own", async () => {
  const site = await startSite({
    "/robots.txt": "User-agent: *\nDisallow: /p",
    "/a": redirect("/p"),
    "/b": redirect("/p"),
  });
  const launchContext = { useIncognitoPages: true, launchOptions: chromiumOptions() };
  const { handled, skipped } = await crawl(PlaywrightCrawler, ["/", "/a", "/b"].map(site.url), {
    launchContext,
  });
  expect([handled, skipped, site.paths().includes("/p")]).toEqual([
    ["/"],
    ["robotsTxt /a", "robotsTxt /b"],
    false,
  ]);
});
