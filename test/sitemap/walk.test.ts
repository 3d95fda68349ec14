import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { localClient, mockedClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { runNode } from "../support/run.js";
import { sitemapIndex, urlset } from "../support/sitemaps.js";
import { answer, inTurn, stall, startSite } from "../support/sites.js";

const E = "https://example.com";
const to = (location) => () => new Response(null, { status: 301, headers: { location } });
const status = (code) => () => new Response(null, { status: code });

/** Walks a web of `files`, in which any other address is a 404. Pages of example.com are shown as paths. */
async function walk(files, { start = `${E}/`, client: settings, ...options } = {}) {
  const respond = (url) => {
    const file = files[url] ?? files[url.replace(E, "")] ?? files["*"] ?? status(404);
    return typeof file === "function" ? file(url) : new Response(file);
  };
  const { client, requests, gaps } = mockedClient(respond, respond, settings);
  const problems = [];
  const entries = await Array.fromAsync(
    client.sitemap(start, { onProblem: ({ code }) => problems.push(code), ...options }),
  );
  const short = ({ url }) => url.replace(`${E}/`, "/");
  return { pages: entries.map(short), problems, fetched: requests.map(short), gaps: gaps() };
}

it("walks indexes from robots.txt, each file once, and gives each allowed page once", async () => {
  const found = await walk({
    "/robots.txt": `User-agent: *\nDisallow: /private\nCrawl-delay: 7200\nSitemap: /index.xml\nSitemap: ${E}/b.gz`,
    "/index.xml": sitemapIndex(
      `${E}/index.xml`,
      `${E}/dead.xml`,
      `${E}/a.xml`,
      `${E}/private.xml`,
      `${E}/b.gz`,
    ),
    "/dead.xml": status(500),
    "/a.xml": urlset(`${E}/1`, `${E}/private`, `${E}/1#top`),
    "/b.gz": gzipSync(urlset("HTTPS://example.com:443/1", `${E}/2`)),
  });
  expect(found).toMatchObject({
    pages: ["/1", "/2"],
    problems: ["fetch-failed", "disallowed"],
    fetched: ["/index.xml", "/dead.xml", "/a.xml", "/b.gz"],
  });
  expect(Math.min(...found.gaps)).toBeGreaterThanOrEqual(7_200_000);
});

it("falls back on /sitemap.xml, or starts from one sitemap's address", async () => {
  const files = { "/sitemap.xml": urlset(`${E}/1`), "/?map": urlset(`${E}/2`) };
  expect([(await walk(files)).pages, (await walk(files, { start: `${E}/?map` })).pages]).toEqual([
    ["/1"],
    ["/2"],
  ]);
  expect((await walk({})).problems).toEqual(["fetch-failed"]);
});

it("reads a file once though two addresses lead to it", async () => {
  const files = { "/robots.txt": "Sitemap: /a\nSitemap: /b", "/a": urlset("junk"), "/b": to("/a") };
  expect((await walk(files)).problems).toEqual(["invalid-url"]);
});

it("asks again after a brief outage of robots.txt or of a sitemap", async () => {
  const once = (code, body) => inTurn(status(code), () => new Response(body));
  const found = await walk({ "/robots.txt": once(503, ""), "/sitemap.xml": once(502, urlset(`${E}/1`)) });
  expect([found.pages, found.problems]).toEqual([["/1"], []]);
});

it("goes on to other hosts when one asks for a day's rest, but waits out a long Crawl-delay", async () => {
  const found = await walk({
    "/robots.txt":
      "User-agent: *\nCrawl-delay: 3600\nSitemap: /a\nSitemap: https://cdn.example/b\nSitemap: /c",
    "https://cdn.example/b": () => new Response(null, { status: 429, headers: { "retry-after": "86400" } }),
    "/a": urlset(`${E}/1`),
    "/c": urlset(`${E}/2`),
  });
  expect([found.pages, found.problems, found.gaps]).toEqual([["/1", "/2"], ["fetch-failed"], [0, 3_600_000]]);
});

it("remembers only so much of addresses that are longer than the protocol allows", async () => {
  const long = Array.from({ length: 2100 }, (_, n) => `${E}/${n}${"a".repeat(16_000)}`);
  const found = await walk({ "/sitemap.xml": long.join("\n") });
  expect([found.pages.length > 1900, found.problems]).toEqual([true, ["too-many-entries"]]);
});

it.each([{ since: true }, { signal: new AbortController() }])("refuses the options %j", (options) => {
  expect(() => mockedClient("").client.sitemap(E, options)).toThrow(Object.keys(options)[0]);
});

it("takes an unreachable robots.txt for a problem, not for an empty site", async () => {
  const files = { "/robots.txt": status(503), "/sitemap.xml": urlset(`${E}/1`) };
  for (const start of [E, `${E}/sitemap.xml`])
    expect(await walk(files, { start })).toMatchObject({
      pages: [],
      problems: ["robots-txt-unreachable"],
      fetched: [],
    });
  await expect(walk(files, { onProblem: undefined })).rejects.toThrow(
    mistake("incomplete-sitemap", "status 503"),
  );
});

it("leaves out the pages whose use is refused, but still reads the sitemap", async () => {
  const files = {
    "/robots.txt": "User-agent: *\nContent-Signal: search=no\nContent-Signal: /open search=yes",
    "/sitemap.xml": urlset(`${E}/1`, `${E}/open`),
  };
  expect(await walk(files, { client: { purpose: "search" } })).toMatchObject({
    pages: ["/open"],
    problems: [],
  });
});

describe("pages of another origin", () => {
  const WWW = "https://www.example.com";
  const OTHER = "https://other.example";
  const index = {
    "/sitemap.xml": sitemapIndex(`${E}/a.xml`),
    "/a.xml": urlset(`${OTHER}/1`, `${OTHER}/2`, `${E}/3`),
  };
  it.each([
    ["are a problem", index, ["/3"], ["other-origin"]],
    [
      "count if its robots.txt names the index",
      { ...index, [`${OTHER}/robots.txt`]: `Sitemap: ${E}/sitemap.xml\nUser-agent: *\nDisallow: /2` },
      [`${OTHER}/1`, "/3"],
      [],
    ],
    [
      "count after the site's redirect to www",
      { "/sitemap.xml": to(`${WWW}/map`), [`${WWW}/map`]: urlset(`${WWW}/1`) },
      [`${WWW}/1`],
      [],
    ],
    [
      "do not count after a redirect elsewhere",
      { "/sitemap.xml": to(`${OTHER}/map`), [`${OTHER}/map`]: urlset(`${OTHER}/1`, `${E}/2`) },
      ["/2"],
      ["other-origin"],
    ],
  ])("%s", async (_, files, pages, problems) => expect(await walk(files)).toMatchObject({ pages, problems }));
});

it("skips older entries and older files, and keeps those with no date", async () => {
  const files = {
    "/sitemap.xml": sitemapIndex([`${E}/old.xml`, "2026-12-31"], `${E}/a.xml`),
    "/a.xml": urlset(
      [`${E}/old`, "2027-01-01T11:59:59Z"],
      [`${E}/same-day`, "2027-01-01"],
      [`${E}/new`, "2027-01-01T12:00:00Z"],
      `${E}/undated`,
    ),
  };
  for (const since of ["2027-01-01 12:00", new Date("2027-01-01T12:00Z")])
    expect(await walk(files, { since })).toMatchObject({
      pages: ["/same-day", "/new", "/undated"],
      fetched: ["/sitemap.xml", "/a.xml"],
    });
  await expect(walk(files, { since: "lately" })).rejects.toThrow(mistake("invalid-option", "lately"));
});

it("stops at its limits on depth and files", async () => {
  const deep = await walk({ "/robots.txt": "", "*": (url) => new Response(sitemapIndex(`${url}x`)) });
  expect([deep.fetched.length, deep.problems]).toEqual([11, ["too-deep"]]);
  const children = Array.from({ length: 50_010 }, (_, n) => `${E}/x${n}`);
  const wide = await walk({
    "/robots.txt": "User-agent: *\nDisallow: /x",
    "/sitemap.xml": sitemapIndex(...children),
  });
  expect([wide.problems.length, wide.problems.at(-1)]).toEqual([50_000, "too-many-files"]);
});

it("fetches a child only when it is needed, and is not timed out by a slow consumer", async () => {
  const site = await startSite();
  const pages = Array.from({ length: 40_000 }, (_, n) => site.url(`/${n}`));
  Object.assign(site.routes, {
    "/sitemap.xml": sitemapIndex(site.url("/a.xml"), site.url("/b.xml")),
    "/a.xml": inTurn(answer(429, "", { "retry-after": "0" }), answer(200, urlset(...pages))),
    "/b.xml": urlset(site.url("/last")),
  });
  const entries = localClient({ timeoutMs: 1000 }).sitemap(site.url());
  await entries.next();
  await sleep(1200);
  expect(site.paths()).not.toContain("/b.xml");
  expect((await Array.fromAsync(entries)).length).toBe(40_000);
});

it("stops waiting when it is aborted or left", async () => {
  const site = await startSite({ "/sitemap.xml": stall });
  await expect(
    localClient()
      .sitemap(site.url(), { signal: AbortSignal.timeout(200) })
      .next(),
  ).rejects.toThrow("timeout");
  const entries = localClient().sitemap(site.url());
  const next = entries.next();
  await expect.poll(() => site.pages().length).toBe(2);
  await entries.return();
  await Promise.all(site.log.map(({ closed }) => closed));
  expect((await next).done).toBe(true);
});

it("is a command", async () => {
  const cli = (args, input) => runNode(["dist/cli.js", "sitemap", ...args], { input });
  const site = await startSite({ "/robots.txt": "User-agent: abot\nDisallow: /b" });
  site.routes["/sitemap.xml"] = urlset(site.url("/a"), site.url("/b"), [site.url("/old"), "2020-01-01"]);
  expect(await cli([site.url(), "--agent", "abot", "--since", "2027-01-01"])).toEqual({
    code: 0,
    stdout: `${site.url("/a")}\n`,
    stderr: "",
  });
  const cut = await cli(
    ["-", "--json", "--since", "2021-01-01"],
    urlset([`${E}/\x9b`, "2027-01-02"], [`${E}/old`, "2020-01-01"], `${E}/b`).slice(0, -20),
  );
  expect(cut).toEqual({
    code: 1,
    stdout: `{"kind":"page","url":"${E}/\\u009b","lastmod":"2027-01-02T00:00:00.000Z"}\n`,
    stderr: expect.stringContaining("cut-short"),
  });
  for (const args of [["missing.xml"], [site.url()], ["-", "--since", "lately"]])
    expect((await cli(args)).code).toBe(2);
  const onTerminal = await runNode(
    ["--import", "data:text/javascript,process.stderr.isTTY=true", "dist/cli.js", "sitemap", "-"],
    { input: `${E}/a` },
  );
  expect([onTerminal.stdout, onTerminal.stderr]).toEqual([
    `${E}/a\n`,
    expect.stringContaining("URLs so far"),
  ]);
});
