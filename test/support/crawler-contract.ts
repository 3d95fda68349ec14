import { setTimeout as sleep } from "node:timers/promises";
import { ProxyConfiguration } from "@crawlee/cheerio";
import { expect, it } from "vitest";
import { createMemoryStore } from "../../src/entries/client-node.js";
import { localClient, resolverOf } from "./clients.js";
import { startProxy } from "./proxy.js";
import { answer, html, inTurn, redirect, startSite } from "./sites.js";

/** A browser asks for this by itself. */
const withoutIcon = (paths) => paths.filter((path) => path !== "/favicon.ico");
const gapsOf = (site) =>
  site
    .pages()
    .filter(({ path }) => path !== "/favicon.ico")
    .flatMap(({ at }, index, all) => (index > 0 ? at - all[index - 1].at : []));

/** What every Crawlee crawler that fetches pages must do. `crawl` is that of crawl.ts, given its class. */
export function crawlerContract(crawl) {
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
    expect(withoutIcon(site.paths()).sort()).toEqual([
      "/",
      "/header",
      "/meta",
      "/moved",
      "/robots.txt",
      "/robots.txt",
      "/x/a",
    ]);
    expect(new Set(site.log.map(({ headers }) => headers["user-agent"]))).toEqual(new Set(["ExampleBot"]));
    expect(Math.min(...gapsOf(site))).toBeGreaterThan(100);
  });

  it("waits out an outage behind a redirect, and reports a site that stays down", async () => {
    const dead = await startSite({ "/robots.txt": answer(503) });
    const target = await startSite({ "/robots.txt": inTurn(answer(503), answer(404)) });
    const site = await startSite({ "/": redirect(target.url("/there")) });
    expect(await crawl([dead.url(), site.url()], { options: { giveUpAfterMs: 1500 } })).toEqual({
      handled: ["/there"],
      skipped: [],
      failed: [expect.stringContaining("status 503")],
    });
    expect(dead.pages()).toEqual([]);
  });

  it("goes on from a redirect's target after a long pause, and serves other hosts meanwhile", async () => {
    const slow = await startSite({
      "/robots.txt": "User-agent: *\nCrawl-delay: 1.5",
      "/old": redirect("/new"),
    });
    const idle = await startSite();
    const { handled } = await crawl([slow.url("/old"), slow.url("/a"), idle.url("/idle")], {
      minConcurrency: 1,
      maxConcurrency: 1,
    });
    expect([handled, withoutIcon(slow.paths()).sort()]).toEqual([
      ["/a", "/idle", "/new"],
      ["/a", "/new", "/old", "/robots.txt"],
    ]);
    expect(idle.pages()[0].at).toBeLessThan(slow.pages()[1].at);
    expect(Math.min(...gapsOf(slow))).toBeGreaterThan(1450);
  });

  it("keeps the pause when requests are slow to start", async () => {
    const site = await startSite({ "/robots.txt": "User-agent: *\nCrawl-delay: 0.3" });
    const ready = sleep(1500);
    const { handled } = await crawl(["/a", "/b", "/c"].map(site.url), { preNavigationHooks: [() => ready] });
    expect([handled.length, Math.min(...gapsOf(site)) > 200]).toEqual([3, true]);
  });

  it("gives handlers the decision, skips what refuses the purpose, and signs each hop", async () => {
    const site = await startSite({
      "/": redirect("/a"),
      "/a": html("<meta name=robots content=noindex>", { "x-robots-tag": "noarchive" }),
      "/b": html("<meta name=robots content=noai>"),
    });
    const sign = { sign: async ({ url }) => ({ signature: new URL(url).pathname }) };
    const decisions = [];
    const { handled, skipped } = await crawl([site.url(), site.url("/b")], {
      client: localClient({ purpose: "training", sign, headers: { from: "me" } }),
      handle: ({ robots }) => decisions.push(robots),
    });
    expect([handled, skipped, decisions]).toMatchObject([
      ["/a"],
      ["robotsTxt /b"],
      [{ listing: "none", archive: false, follow: true }],
    ]);
    const sent = site.log.filter(({ path }) => path !== "/favicon.ico");
    expect(sent.map(({ headers }) => [headers.signature, headers.from])).toEqual(
      sent.map(({ path }) => [path, "me"]),
    );
  });

  it("sends robots.txt through the crawler's proxies", async () => {
    const proxy = await startProxy({ needsPassword: false });
    const site = await startSite({ "/": redirect("/a") });
    const proxyConfiguration = new ProxyConfiguration({ proxyUrls: [proxy.url] });
    expect((await crawl([`http://site.test:${site.port}/`], { proxyConfiguration })).handled).toEqual(["/a"]);
    expect(withoutIcon(site.log.filter(({ headers }) => headers.via).map(({ path }) => path))).toEqual([
      "/robots.txt",
      "/",
      "/a",
    ]);
  });

  it("guards the address of a page whose robots.txt is in the store already", async () => {
    const site = await startSite();
    const url = `http://site.test:${site.port}/`;
    const shared = { store: createMemoryStore(), resolver: resolverOf("127.0.0.1") };
    await localClient({ ...shared, allowPrivate: ["site.test"] }).check(url);
    expect([(await crawl([url], { client: localClient(shared) })).skipped, site.pages()]).toEqual([
      ["robotsTxt /"],
      [],
    ]);
  });

  it("checks and paces sendRequest and its redirects", async () => {
    const site = await startSite({
      "/robots.txt": "User-agent: *\nCrawl-delay: 0.15\nDisallow: /p\nDisallow: /*?no",
      "/trap": redirect("/p"),
    });
    const answers = [];
    const { failed } = await crawl([site.url()], {
      async handle({ sendRequest }) {
        for (const [path, searchParams] of [["/p"], ["/trap"], ["/a", { no: 1 }], ["/a", { yes: 1 }]])
          answers.push(
            await sendRequest({ url: site.url(path), searchParams }).then(
              ({ statusCode }) => statusCode,
              ({ code }) => code,
            ),
          );
      },
    });
    expect([answers, failed]).toEqual([["disallowed", "disallowed", "disallowed", 200], []]);
    expect(withoutIcon(site.paths())).toEqual(["/robots.txt", "/", "/trap", "/a?yes=1"]);
    expect(Math.min(...gapsOf(site))).toBeGreaterThan(140);
  });
}
