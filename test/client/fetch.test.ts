import { describe, expect, it } from "vitest";
import { createRobotsClient as createPortableClient } from "../../src/entries/client.js";
import { createRobotsClient } from "../../src/entries/client-node.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { localClient, mockedClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { runNode } from "../support/run.js";
import { answer, endless, html, inTurn, redirect, reset, stall, startSite } from "../support/sites.js";

const NOINDEX = "<meta name=robots content=noindex>";
const BINARY = { "content-type": "application/octet-stream" };
const drip = (chunk) => (_, response) => {
  response.writeHead(200, BINARY).write("x");
  const timer = setInterval(() => response.write(chunk), 20);
  response.on("close", () => clearInterval(timer));
};

describe.each([
  ["node:http", localClient],
  [
    "fetch",
    (options) =>
      createPortableClient({ agent: "ExampleBot", minDelayMs: 0, allowPrivate: ["127.0.0.1"], ...options }),
  ],
])("through %s", (_, create) => {
  const fetchOnce = async (handler, options) => {
    const site = await startSite({ "/robots.txt": "User-agent: *\nDisallow: /private", "/": handler });
    return { site, ...(await create(options).fetch(site.url())) };
  };

  it.each([
    ...[
      [200, "fetched"],
      [204, "fetched"],
      [304, "not-modified"],
      [404, "gone"],
      [410, "gone"],
      [400, "failed"],
      [403, "failed"],
      [302, "failed"],
    ],
    ...[408, 429, 500, 503, 999].map((status) => [status, "retry-later"]),
  ])("%i is %s", async (status, outcome) => {
    const result = await fetchOnce(answer(status));
    expect(result).toMatchObject({ outcome, reason: `status-${status}` });
    expect(result.response?.status).toBe(status < 600 ? status : undefined);
    expect([Boolean(result.decision), result.retryAt > Date.now()]).toEqual([
      outcome === "fetched",
      outcome === "retry-later",
    ]);
  });

  it.each([
    ["a reset", reset, "retry-later", "network-error"],
    ["a stall", stall, "retry-later", "timeout"],
    ["HTML that stalls", (_, response) => response.write("<p>"), "retry-later", "timeout"],
    [
      "HTML that breaks off",
      (request, response) => response.write("<p>", () => reset(request)),
      "retry-later",
      "network-error",
    ],
    ["a redirect loop", redirect("/#again"), "failed", "redirect-loop"],
    ["a redirect to a forbidden page", redirect("/private"), "disallowed", "rule"],
    ["a redirect to FTP", redirect("ftp://127.0.0.1/"), "failed", "invalid-url"],
    ["a redirect to nonsense", redirect("http://["), "failed", "invalid-url"],
  ])("%s", async (_, handler, outcome, reason) => {
    const { site, ...result } = await fetchOnce(handler, { timeoutMs: 250 });
    expect([result.outcome, result.reason, site.paths()]).toEqual([outcome, reason, ["/robots.txt", "/"]]);
  });

  it("decides from headers and HTML, and leaves the body whole", async () => {
    const { site, decision, response, url } = await fetchOnce(
      html(`é${NOINDEX}`, { "x-robots-tag": "examplebot: noarchive" }),
    );
    expect(decision).toMatchObject({ crawl: true, listing: "none", follow: true, archive: false });
    expect([await response.text(), response.url, url, response.redirected]).toEqual([
      `é${NOINDEX}`,
      site.url(),
      site.url(),
      false,
    ]);
  });

  it.each([
    ["application/xhtml+xml", `<title/><script src="a.js"/>${NOINDEX}`],
    ["text/html; charset=UTF-16LE", Buffer.from(NOINDEX, "utf16le")],
  ])("reads metas in %s", async (type, body) => {
    expect((await fetchOnce(html(body, { "content-type": type }))).decision.listing).toBe("none");
  });

  it("does not let a dripping body hold its reader for good", async () => {
    const { response } = await fetchOnce(drip("x"), { timeoutMs: 200 });
    await expect(response.text()).rejects.toThrow(/slowly|abort/);
  });

  it("looks for metas only in HTML", async () => {
    const { decision, response } = await fetchOnce(NOINDEX);
    expect([decision.listing, await response.text()]).toEqual(["full", NOINDEX]);
  });

  it("reads metas up to 16 MiB, says when there is more, and hands all of it over", async () => {
    const body = `${" ".repeat(16 * 1024 * 1024 - 100)}${NOINDEX}${"x".repeat(3_000_000)}`;
    const { decision, response } = await fetchOnce(html(body));
    expect(decision).toMatchObject({ listing: "none", page: { truncated: true } });
    expect((await response.text()) === body).toBe(true);
  });

  it("ends an endless body when the caller cancels", async () => {
    const { site, outcome, response } = await fetchOnce(
      endless("x".repeat(65_536), { "content-type": "text/html" }),
    );
    expect(outcome).toBe("fetched");
    await response.body.cancel();
    await site.pages()[0].closed;
  });

  it("frees the host of bodies that nobody reads", async () => {
    const site = await startSite({
      "/small": answer(200, "x".repeat(200_000), BINARY),
      "/drip": drip("x".repeat(1000)),
    });
    const client = create({ maxConnections: 1, timeoutMs: 300 });
    const results = [];
    for (const path of ["/small", "/drip", "/last"]) results.push(await client.fetch(site.url(path)));
    expect(results.map(({ outcome }) => outcome)).toEqual(["fetched", "fetched", "fetched"]);
    expect(await results[0].response.text()).toHaveLength(200_000);
    await expect(results[1].response.text()).rejects.toThrow("not read");
  });

  it("keeps the turn while a long body is read, until the caller aborts", async () => {
    const site = await startSite({ "/drip": drip("x".repeat(1000)) });
    const client = create({ maxConnections: 1, timeoutMs: 400, maxWaitMs: 1800 });
    const controller = new AbortController();
    const reading = (await client.fetch(site.url("/drip"), { signal: controller.signal })).response.text();
    expect((await client.fetch(site.url())).reason).toBe("wait-too-long");
    controller.abort(new Error("enough"));
    await expect(reading).rejects.toThrow(/enough|abort/i);
    expect((await client.fetch(site.url())).outcome).toBe("fetched");
  });

  it("rejects when aborted mid-request, without blaming the host", async () => {
    const site = await startSite({ "/slow": stall });
    const client = create({ maxConnections: 1, maxWaitMs: 50 });
    await expect(client.fetch(site.url("/slow"), { signal: AbortSignal.timeout(150) })).rejects.toThrow(
      /timeout/,
    );
    expect((await client.fetch(site.url())).outcome).toBe("fetched");
  });

  it("sends validators to their own URL alone, and secrets to their own origin alone", async () => {
    const other = await startSite({ "/caf%C3%A9": html("", { etag: '"2"' }) });
    const site = await startSite({
      "/": redirect("/next"),
      "/next": redirect(other.url("/caf\xc3\xa9").replace("//", "//user:pass@")),
    });
    const headers = { authorization: "a", cookie: "b", "x-api-key": "c", "accept-language": "de" };
    const result = await create().fetch(site.url(), {
      headers,
      validators: { etag: '"1"', lastModified: "then" },
    });
    expect(result).toMatchObject({
      outcome: "fetched",
      url: other.url("/caf%C3%A9"),
      validators: { etag: '"2"' },
    });
    expect([result.response.redirected, result.response.clone().url]).toEqual([true, result.url]);
    const sent = ({ headers }) =>
      ["authorization", "cookie", "x-api-key", "if-none-match", "if-modified-since"]
        .map((name) => headers[name] ?? "-")
        .join("");
    expect([...site.log, ...other.log].map(sent)).toEqual(["-----", 'abc"1"then', "abc--", "-----", "-----"]);
    expect(other.log[1].headers).toMatchObject({ "accept-language": "de", "user-agent": "ExampleBot" });
  });
});

it("keeps the scope of each X-Robots-Tag line on Node", async () => {
  const site = await startSite({
    "/": html("", { "x-robots-tag": ["otherbot: noarchive, noindex", "nofollow"] }),
  });
  expect((await localClient().fetch(site.url())).decision).toMatchObject({
    listing: "full",
    follow: false,
    archive: true,
  });
});

it("fetches no page while robots.txt is unreachable", async () => {
  const site = await startSite({ "/robots.txt": answer(503) });
  expect(await localClient().fetch(site.url())).toMatchObject({
    outcome: "retry-later",
    reason: "unreachable",
  });
  expect(site.pages()).toEqual([]);
});

it("gives up on a chain of more than ten redirects", async () => {
  const { client, requests } = mockedClient("", (url) => Response.redirect(`${url}x`));
  expect([(await client.fetch("https://example.com/")).reason, requests.length]).toEqual([
    "redirect-loop",
    11,
  ]);
});

it("resumes a redirect at its target when the pause made it wait", async () => {
  const respond = (url) =>
    url.endsWith("old") ? Response.redirect("http://example.com/new") : new Response("page");
  const { client, clock, requests } = mockedClient("User-agent: *\nCrawl-delay: 120", respond);
  const call = () =>
    client.fetch("https://example.com/old", { headers: { cookie: "a" }, validators: { etag: "b" } });
  clock.time = (await call()).retryAt;
  expect(await call()).toMatchObject({ outcome: "fetched", url: "http://example.com/new" });
  expect(requests.map(({ headers }) => Object.keys(headers).length)).toEqual([3, 1]);
});

it("in a browser, follows robots.txt through a hidden redirect, but no page", async () => {
  const opaque = () => ({ type: "opaqueredirect", status: 0, headers: new Headers(), body: null });
  const { client } = mockedClient(
    (_, { redirect }) => (redirect === "manual" ? opaque() : new Response("User-agent: *\nDisallow: /a")),
    opaque,
  );
  expect((await client.fetch("https://example.com/a")).outcome).toBe("disallowed");
  expect(await client.fetch("https://example.com/b")).toMatchObject({
    outcome: "failed",
    reason: "opaque-redirect",
  });
});

describe("profiles", () => {
  const verdict = async (token, robots) =>
    (
      await mockedClient(robots, undefined, { profile: crawlers[token] }).client.check(
        "https://example.com/a",
      )
    ).verdict;

  it("follow their chain, mode and wildcard rule", async () => {
    expect(await verdict("Applebot", "User-agent: Googlebot\nDisallow: /")).toBe("disallowed");
    expect(await verdict("AdsBot-Google", "User-agent: *\nDisallow: /")).toBe("allowed");
    expect(await verdict("Slurp", "User-agent: Yahoo! Slurp\nDisallow: /\nAllow: /a")).toBe("disallowed");
  });

  it("give the library's verdicts when passed as the agent", async () => {
    const text = "User-agent: Googlebot\nDisallow: /a\nDisallowed: /b\n\nUser-agent: *\nDisallow: /";
    const seen = new Set();
    for (const agent of Object.values(crawlers)) {
      const { client } = mockedClient(text, undefined, { agent });
      const rules = parseRobotsTxt(text, { mode: agent.mode }).forAgent(agent);
      for (const url of ["/", "/a", "/b"].map((path) => `https://example.com${path}`)) {
        const { verdict } = await client.check(url);
        expect(verdict === "allowed", `${agent.token} ${url}`).toBe(rules.isAllowed(url));
        seen.add(verdict);
      }
    }
    expect(seen.size).toBe(2);
  });

  it("YahooSeeker reads a disallowed home page, but neither indexes it nor follows its links", async () => {
    const site = await startSite({ "/robots.txt": "User-agent: YahooSeeker/M1A1-R2D2\nDisallow: /" });
    const client = createRobotsClient({
      profile: crawlers["YahooSeeker/M1A1-R2D2"],
      allowPrivate: ["127.0.0.1"],
    });
    expect(await client.fetch(site.url())).toMatchObject({
      outcome: "fetched",
      decision: { listing: "url-only", follow: false },
    });
    for (const path of ["/a", "/?a", "/a/"])
      expect((await client.fetch(site.url(path))).outcome).toBe("disallowed");
  });

  it("YouBot follows 301 and 302, drops a 404, and stops at a 503", async () => {
    const site = await startSite({
      "/": redirect("/a", 301),
      "/a": redirect("/b"),
      "/b": inTurn(html(""), answer(404), answer(503)),
    });
    const client = createRobotsClient({
      profile: crawlers.YouBot,
      allowPrivate: ["127.0.0.1"],
      minDelayMs: 0,
      maxWaitMs: 5000,
    });
    const reasons = [];
    for (const path of ["/", "/b", "/b", "/c"]) reasons.push((await client.fetch(site.url(path))).reason);
    expect(reasons).toEqual(["status-200", "status-404", "status-503", "wait-too-long"]);
  });
});

it.each([
  [{}, "invalid-agent"],
  [{ agent: " " }, "invalid-agent"],
  [{ profile: undefined }, "invalid-option"],
  ...[
    { userAgent: "a\r\nb" },
    { mode: "x" },
    { minDelay: 5 },
    { allowprivate: true },
    { purpose: "ai" },
    { sign: () => {} },
    { headers: { from: "a\nb" } },
    { headers: "from: a" },
    { userAgent: "a", headers: { "User-Agent": "b" } },
    { minDelayMs: -1 },
    { timeoutMs: 0 },
    { timeoutMs: 2 ** 31 },
    { maxWaitMs: "1" },
    { maxConnections: 0 },
    { fetch: 1 },
    { store: {} },
    { resolver: {} },
    { allowPrivate: "yes" },
    { allowPrivate: ["http://a/"] },
  ].map((wrong) => [{ agent: "a", ...wrong }, "invalid-option"]),
])("refuses the options %j", (options, code) => {
  expect(() => createRobotsClient(options)).toThrow(mistake(code));
});

it.each(["check", "robots", "downloadRobots", "acquire", "fetch"])(
  "%s refuses an unknown option",
  async (method) => {
    const { client } = mockedClient("");
    await expect(client[method]("https://example.com/", { signals: 1 })).rejects.toThrow(
      mistake("invalid-option", '"signal"'),
    );
    await expect(client[method]("https://example.com/", { signal: 1 })).rejects.toThrow(
      mistake("invalid-argument"),
    );
  },
);

it("lets an idle process end, with a pause running, a turn held and a body unread", async () => {
  const site = await startSite({ "/robots.txt": "User-agent: *\nCrawl-delay: 100", "/": "small" });
  const other = await startSite();
  const script = `import { createRobotsClient } from "robots-policy/client";
    const client = createRobotsClient({ agent: "a", allowPrivate: true, timeoutMs: 100000 });
    console.log((await client.fetch("${site.url()}")).outcome, (await client.acquire("${other.url()}")).verdict);`;
  expect(await runNode(["--input-type=module", "-e", script])).toEqual({
    code: 0,
    stdout: "fetched allowed\n",
    stderr: "",
  });
});

it("the example crawler reads each page once, politely", async () => {
  const site = await startSite({
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.1\nDisallow: /private",
    "/a": inTurn(answer(500), html(NOINDEX)),
  });
  site.routes["/sitemap.xml"] = ["/", "/a", "/a#top", "/private", "/b"].map(site.url).join("\n");
  const { stdout, stderr } = await runNode(["examples/crawler.js", site.url(), "0"]);
  expect([stderr, ...stdout.replaceAll(site.url(""), "").trim().split("\n").sort()]).toEqual([
    "",
    "fetched / full",
    "fetched /a none",
    "fetched /b full",
  ]);
  expect(site.paths().sort()).toEqual(["/", "/a", "/a", "/b", "/robots.txt", "/sitemap.xml"]);
  expect(Math.min(...site.gaps())).toBeGreaterThan(98);
});
