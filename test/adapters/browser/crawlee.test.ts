import { PlaywrightCrawler } from "@crawlee/playwright";
import { describe, expect, it } from "vitest";
import { chromiumOptions } from "../../browser/chromium.js";
import { crawl } from "../../support/crawl.js";
import { crawlerContract } from "../../support/crawler-contract.js";
import { redirect, startSite } from "../../support/sites.js";

describe("PlaywrightCrawler", () =>
  crawlerContract((urls, options) =>
    crawl(PlaywrightCrawler, urls, { launchContext: { launchOptions: chromiumOptions() }, ...options }),
  ));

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
