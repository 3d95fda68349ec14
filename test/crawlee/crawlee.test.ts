import { CheerioCrawler, Configuration, LogLevel, log } from "@crawlee/cheerio";
import { expect, it } from "vitest";
import { obeyRobots } from "../../src/entries/crawlee.js";
import { localClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { answer, html, inTurn, redirect, startSite } from "../support/sites.js";

log.setLevel(LogLevel.OFF);

async function crawl(urls, options?, crawlerOptions = {}) {
  const seen = { handled: [], skipped: [], failed: [] };
  const path = (url) => new URL(url).pathname;
  const crawler = new CheerioCrawler(
    {
      respectRobotsTxtFile: true,
      minConcurrency: 4,
      maxRequestRetries: 1,
      autoscaledPoolOptions: { maybeRunIntervalSecs: 0.05 },
      ...crawlerOptions,
      async requestHandler({ request, enqueueLinks }) {
        seen.handled.push(path(request.loadedUrl));
        await enqueueLinks();
      },
      onSkippedRequest: ({ url, reason }) => void seen.skipped.push(`${reason} ${path(url)}`),
      failedRequestHandler: (_, error) => void seen.failed.push(error.message),
    },
    new Configuration({
      persistStorage: false,
      storageClientOptions: { persistStorage: false, writeMetadata: false },
    }),
  );
  await obeyRobots(crawler, localClient(), options).run(urls);
  return { ...seen, handled: seen.handled.sort(), skipped: seen.skipped.sort() };
}

it("obeys our verdicts, Crawl-delay and nofollow, through a brief outage", async () => {
  const site = await startSite({
    "/robots.txt": inTurn(
      answer(503),
      answer(200, "User-agent: ExampleBot\nCrawl-delay: 0.15\nDisallow: /%7Eprivate"),
    ),
    "/": html(
      '<base href=/x/><a href=a></a><a href=/meta></a><a href=/header></a><a href=/~private></a><a href=/moved></a><a href=/ad rel="ugc,me"></a>',
    ),
    "/meta": html("<meta name=examplebot content=nofollow><a href=/hidden></a>"),
    "/header": html("<a href=/hidden></a>", { "x-robots-tag": "nofollow" }),
    "/moved": redirect("/~private/target"),
  });
  expect(await crawl([site.url()])).toEqual({
    handled: ["/", "/header", "/meta", "/x/a"],
    skipped: ["robotsTxt /moved", "robotsTxt /~private"],
    failed: [],
  });
  expect(site.paths().sort()).toEqual([
    "/",
    "/header",
    "/meta",
    "/moved",
    "/robots.txt",
    "/robots.txt",
    "/x/a",
  ]);
  expect(new Set(site.log.map(({ headers }) => headers["user-agent"]))).toEqual(new Set(["ExampleBot"]));
  expect(Math.min(...site.gaps())).toBeGreaterThan(100);
});

it("waits out an outage behind a redirect, and reports a site that stays down", async () => {
  const dead = await startSite({ "/robots.txt": answer(503) });
  const target = await startSite({ "/robots.txt": inTurn(answer(503), answer(404)) });
  const site = await startSite({ "/": redirect(target.url("/there")) });
  expect(await crawl([dead.url(), site.url()], { giveUpAfterMs: 1500 })).toEqual({
    handled: ["/there"],
    skipped: [],
    failed: [expect.stringContaining("status 503")],
  });
  expect(dead.pages()).toEqual([]);
});

it("goes on from a redirect's target after a long pause, and serves other hosts meanwhile", async () => {
  const slow = await startSite({
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.7",
    "/old": redirect("/new"),
  });
  const idle = await startSite();
  const { handled } = await crawl(
    [slow.url("/old"), slow.url("/a"), idle.url("/idle")],
    {},
    { minConcurrency: 1, maxConcurrency: 1, navigationTimeoutSecs: 0.5 },
  );
  expect([handled, slow.paths().sort()]).toEqual([
    ["/a", "/idle", "/new"],
    ["/a", "/new", "/old", "/robots.txt"],
  ]);
  expect(idle.pages()[0].at).toBeLessThan(slow.pages()[1].at);
  expect(Math.min(...slow.gaps())).toBeGreaterThan(650);
});

it("refuses what is no crawler", () => {
  expect(() => obeyRobots({}, localClient())).toThrow(mistake("invalid-argument", "Crawlee"));
});
