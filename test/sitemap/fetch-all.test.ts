import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { localClient, mockedClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { urlset } from "../support/sitemaps.js";
import { answer, html, inTurn, redirect, stall, startSite } from "../support/sites.js";

const E = "https://example.com";
const outcomes = async (results) => (await Array.fromAsync(results)).map(({ outcome }) => outcome).sort();

it("crawls a site from its name", async () => {
  const site = await startSite({
    "/robots.txt": "User-agent: *\nDisallow: /b\nCrawl-delay: 0.2",
    "/c": html("<meta name=robots content=noindex>"),
  });
  site.routes["/sitemap.xml"] = urlset(
    ...["/a", "/b", "/c"].map(site.url),
    "http://other.invalid.localhost/",
  );
  const client = localClient();
  const pages = [];
  const crawl = async () => {
    for await (const { input, decision } of client.fetchAll(client.sitemap(site.url())))
      pages.push([input.url, decision.listing]);
  };
  // What was taken is finished before the sitemap's loss is reported.
  await expect(crawl()).rejects.toThrow(mistake("incomplete-sitemap", "left out"));
  expect(pages).toEqual([
    [site.url("/a"), "full"],
    [site.url("/c"), "none"],
  ]);
  expect(Math.min(...site.gaps())).toBeGreaterThan(190);
});

it("gives one result for each item, whatever becomes of it", async () => {
  const { client } = mockedClient(
    "User-agent: *\nDisallow: /no",
    (url) => new Response("", { status: url.endsWith("gone") ? 404 : 200 }),
  );
  const items = [`${E}/a`, new URL(`${E}/a`), { url: `${E}/no` }, `${E}/gone`, "mailto:a"];
  const results = await Array.fromAsync(client.fetchAll(new Set(items)));
  expect(
    items.map((item) =>
      results
        .filter(({ input }) => input === item)
        .map(({ outcome }) => outcome)
        .join(),
    ),
  ).toEqual(["fetched", "fetched", "disallowed", "gone", "failed"]);
  expect(await outcomes(client.fetchAll([]))).toEqual([]);
});

it("lets neither a stalled host nor a long pause hold up the others", async () => {
  const [stalled, paused, quick] = await Promise.all(
    [{ "*": stall }, { "/robots.txt": "User-agent: *\nCrawl-delay: 500" }, {}].map(startSite),
  );
  const urls = [stalled, paused, quick].flatMap((site) =>
    Array.from({ length: 20 }, (_, n) => site.url(`/${n}`)),
  );
  let count = 0;
  for await (const _ of localClient().fetchAll(urls, { concurrency: 4 })) if (++count === 21) break;
  expect([stalled, paused, quick].map((site) => site.pages().length)).toEqual([2, 1, 20]);
  // Leaving the loop closes the stalled connections.
  await Promise.all(stalled.log.map(({ closed }) => closed));
});

it("retries, and resumes a redirect where it had to wait", async () => {
  const site = await startSite({
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.2",
    "/a": inTurn(answer(500), redirect("/b")),
  });
  expect(await outcomes(localClient().fetchAll([site.url("/a")]))).toEqual(["fetched"]);
  expect(site.paths()).toEqual(["/robots.txt", "/a", "/a", "/b"]);
});

it.each([
  ["pages", "", 500],
  ["robots.txt", () => new Response("", { status: 503 }), 200],
])("gives up on a host whose %s keep failing, and says so for each URL", async (_, robots, status) => {
  const { client, clock, requests } = mockedClient(robots, () => new Response("", { status }));
  const start = clock.time;
  const urls = Array.from({ length: 100 }, (_, n) => `${E}/${n}`);
  expect(await outcomes(client.fetchAll(urls, { giveUpAfterMs: 60_000 }))).toEqual(
    urls.map(() => "retry-later"),
  );
  expect([clock.time - start > 25_000, clock.time - start <= 61_000, requests.length < 10]).toEqual([
    true,
    true,
    true,
  ]);
});

it("gives up on one page that keeps failing, and waits out a Crawl-delay longer than that", async () => {
  const { client } = mockedClient(
    "User-agent: *\nCrawl-delay: 3600",
    (url) => new Response("", { status: url.endsWith("bad") ? 500 : 200 }),
  );
  expect(await outcomes(client.fetchAll([`${E}/a`, `${E}/b`, `${E}/c`]))).toEqual([
    "fetched",
    "fetched",
    "fetched",
  ]);
  expect(await outcomes(client.fetchAll([`${E}/bad`]))).toEqual(["retry-later"]);
});

it.each([
  [1, 10],
  [30, 4],
  [400, 1],
])(
  "with a pause of %i s, does not take a run of %i broken pages for a dead host",
  async (seconds, broken) => {
    const { client } = mockedClient(
      `User-agent: *\nCrawl-delay: ${seconds}`,
      (url) => new Response("", { status: Number(url.split("/").at(-1)) < broken ? 500 : 200 }),
    );
    const found = await outcomes(client.fetchAll(Array.from({ length: 40 }, (_, n) => `${E}/${n}`)));
    expect(found.filter((outcome) => outcome === "fetched")).toHaveLength(40 - broken);
  },
);

it("gives up at once on a host that asks for a longer rest than that, and says why", async () => {
  const rest = () => new Response("", { status: 429, headers: { "retry-after": "3600" } });
  const { client, requests } = mockedClient("", rest);
  const results = await Array.fromAsync(client.fetchAll([1, 2, 3, 4, 5].map((n) => `${E}/${n}`)));
  // Two connections are allowed, and this clock lets the second start before the first is answered.
  expect([requests.length, results[4].message]).toEqual([2, expect.stringContaining("giveUpAfterMs")]);
});

it("fetches a large body again if it did not outlast a slow consumer", async () => {
  const site = await startSite({
    "*": answer(200, Buffer.alloc(3e6), { "content-type": "application/pdf" }),
  });
  const sizes = [];
  for await (const { response } of localClient({ timeoutMs: 700 }).fetchAll(["/a", "/b"].map(site.url)))
    if (sizes.push((await response.bytes()).length) === 1) await sleep(1200);
  expect([sizes, site.pages().length]).toEqual([[3e6, 3e6], 3]);
});

it("reads ahead and fetches ahead by bounded amounts, and closes its source", async () => {
  const { client, requests } = mockedClient("");
  const source = { taken: 0, closed: false };
  function* endless() {
    try {
      for (;;) yield `https://s${source.taken++}.example.com/`;
    } finally {
      source.closed = true;
    }
  }
  let first = null;
  for await (first of client.fetchAll(endless(), { readAhead: 50, concurrency: 5 })) {
    await sleep(100);
    break;
  }
  expect([source, requests.length, await first.response.text()]).toEqual([
    { taken: expect.toBeOneOf([50, 51]), closed: true },
    6,
    "page",
  ]);
});

it("rejects with the signal's reason, even while its source is silent", async () => {
  async function* silent() {
    yield await new Promise(() => {});
  }
  for (const signal of [AbortSignal.timeout(50), AbortSignal.abort()])
    await expect(outcomes(localClient().fetchAll(silent(), { signal }))).rejects.toSatisfy(
      (error) => error === signal.reason,
    );
});

it("refuses a caller's slips", async () => {
  const { client } = mockedClient("");
  expect(() => client.fetchAll(`${E}/`)).toThrow(mistake("invalid-argument", E));
  expect(() => client.fetchAll([], { concurrent: 1 })).toThrow(mistake("invalid-option", '"concurrency"'));
  await expect(outcomes(client.fetchAll([7]))).rejects.toThrow(mistake("invalid-argument", "7"));
  await expect(outcomes(client.fetchAll([E], { headers: { "a b": "c" } }))).rejects.toThrow(/header/i);
});
