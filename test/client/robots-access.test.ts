import { brotliCompressSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { effectiveRobotsTxt, robotsAccess } from "../../src/entries/client-node.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { localClient, manualClock, mockedClient } from "../support/clients.js";
import { answer, endless, inTurn, redirect, reset, stall, startSite } from "../support/sites.js";

const RULES = "User-agent: *\nDisallow: /private\nSitemap: /map.xml\n";
const usage = { training: undefined, aiInput: undefined, search: undefined };
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const gzipped = (bytes) => answer(200, bytes, { "content-encoding": "gzip" });

it("maps every status, as a pure function", () => {
  const expected = {
    parse: [200, 204, 299],
    "not-modified": [304],
    redirect: [300, 301, 399],
    "allow-all": [400, 401, 403, 404, 499],
    unreachable: [0, 100, 407, 408, 429, 500, 503, 999, Number.NaN],
  };
  for (const [access, statuses] of Object.entries(expected))
    for (const status of statuses) expect(robotsAccess(status), `${status}`).toBe(access);
  expect([401, 403, 404].map((status) => robotsAccess(status, "legacy"))).toEqual([
    "disallow-all",
    "disallow-all",
    "allow-all",
  ]);
});

it("fetches one file for any number of callers, with the caller's User-Agent", async () => {
  const site = await startSite({ "/robots.txt": RULES });
  const client = localClient({ userAgent: "ExampleBot/1.0 (+https://example.com)" });
  const results = await Promise.all(
    Array.from({ length: 500 }, (_, n) => client.check(site.url(n % 2 ? "/a" : "/private"))),
  );
  expect(results.slice(0, 2)).toStrictEqual([
    {
      verdict: "disallowed",
      reason: "rule",
      rule: { type: "disallow", pattern: "/private", line: 2 },
      usage,
    },
    { verdict: "allowed", reason: "no-matching-rule", usage },
  ]);
  expect((await client.robots(new URL(site.url("/a")))).sitemaps).toEqual([site.url("/map.xml")]);
  expect(site.log).toMatchObject([
    { path: "/robots.txt", headers: { "user-agent": "ExampleBot/1.0 (+https://example.com)" } },
  ]);
});

describe.each([
  ["node:http", {}],
  ["an injected fetch", { fetch }],
])("through %s", (stack, options) => {
  const check = async (handler, more = {}) => {
    const site = await startSite({ "/robots.txt": handler });
    return localClient({ ...options, ...more }).check(site.url("/private"));
  };

  it.each([400, 401, 403, 404, 410, 451])("§2.3.1.3: %i allows all", async (status) => {
    expect(await check(answer(status, RULES))).toEqual({
      verdict: "allowed",
      reason: "no-robots-txt",
      usage,
    });
  });

  it.each([401, 403])("%i forbids all in legacy mode", async (status) => {
    expect(await check(answer(status), { mode: "legacy" })).toEqual({
      verdict: "disallowed",
      reason: "robots-txt-forbidden",
      usage,
    });
  });

  it.each([
    ...[304, 302, 407, 408, 429, 500, 503, 999].map((status) => [`status ${status}`, answer(status)]),
    ["a reset", reset],
    ["a stall", stall],
    ["a body that stalls", (_, response) => response.write("User-agent: *\n")],
    [
      "a body that breaks off",
      (request, response) => response.write("User-agent: *\n", () => reset(request)),
    ],
    ["corrupt gzip", gzipped("not gzip")],
    ["a redirect to a file", redirect("file:///etc/hosts")],
    ...(stack === "node:http"
      ? [
          ["half a gzip stream", gzipped(gzipSync(RULES).subarray(0, 25))],
          ["a body that is not in its encoding", answer(200, "x", { "content-encoding": "zstd" })],
        ]
      : []),
  ])("§2.3.1.4: %s means not now", async (_, handler) => {
    const result = await check(handler, { timeoutMs: 150 });
    expect(result).toMatchObject({
      verdict: "retry-later",
      reason: "unreachable",
      message: expect.stringContaining("robots.txt"),
    });
    expect(result.retryAt).toBeGreaterThan(Date.now());
  });

  it.each([
    ["gzip", gzipped(gzipSync(RULES))],
    ["brotli", answer(200, brotliCompressSync(RULES), { "content-encoding": "br" })],
    ["UTF-16", answer(200, Buffer.from(`\ufeff${RULES}`, "utf16le"))],
    ["an endless body", endless(RULES.repeat(1000))],
    [
      "a gzip bomb",
      gzipped(Buffer.concat([gzipSync(RULES), ...Array(1000).fill(gzipSync(Buffer.alloc(10_000_000, "#")))])),
    ],
  ])("reads %s", async (_, handler) => {
    expect((await check(handler)).verdict).toBe("disallowed");
  });

  it("§2.3.1.2: follows redirects across hosts, and gives up on a loop", async () => {
    const other = await startSite({
      "/1": redirect("2", 301),
      "/2": redirect("/3", 303),
      "/3": redirect("/4", 307),
      "/4": redirect("/5", 308),
      "/5": RULES,
    });
    expect((await check(redirect(other.url("/1")))).verdict).toBe("disallowed");
    expect(await check(redirect("/robots.txt"))).toEqual({
      verdict: "allowed",
      reason: "no-robots-txt",
      usage,
    });
  });
});

it("stops reading at maxBytes and says so", async () => {
  const site = await startSite({ "/robots.txt": endless(RULES) });
  const robots = await localClient({ maxBytes: 40 }).robots(site.url());
  expect([robots.truncated, robots.sitemaps, robots.isAllowed("/private", "a")]).toEqual([true, [], false]);
  await site.log[0].closed;
});

describe("§2.4 caching", () => {
  it.each([
    [{}, DAY, undefined],
    [{ "cache-control": "max-age=999999" }, DAY, undefined],
    [{ "cache-control": "public, Max-Age=600", age: "120" }, 8 * MINUTE, undefined],
    [{ "cache-control": "no-store" }, MINUTE, undefined],
    [{ "cache-control": "max-age=1" }, MINUTE, undefined],
    // The server's clock is a day behind the client's.
    [
      { date: "Thu, 31 Dec 2026 00:00:00 GMT", expires: "Thu, 31 Dec 2026 00:02:00 GMT" },
      2 * MINUTE,
      undefined,
    ],
    [{ expires: "0" }, MINUTE, undefined],
    [{ expires: "0", "cache-control": "max-age=600" }, 10 * MINUTE, undefined],
    [{}, 30 * MINUTE, crawlers.YouBot],
  ])("keeps a file with %j for %i ms", async (headers, lifetime, profile) => {
    const site = await startSite({ "/robots.txt": answer(200, RULES, headers) });
    const clock = manualClock();
    const client = localClient({ now: clock.now, profile });
    for (const [step, requests] of [
      [0, 1],
      [lifetime - 1, 1],
      [1, 2],
    ]) {
      clock.time += step;
      await client.check(site.url());
      expect(site.log).toHaveLength(requests);
    }
  });

  it("revalidates at the address that the validators came from", async () => {
    const validators = { etag: '"1"', "last-modified": "Fri, 01 Jan 2027 00:00:00 GMT" };
    const site = await startSite({
      "/robots.txt": redirect("/real"),
      "/real": inTurn(answer(200, RULES, validators), answer(304)),
    });
    const clock = manualClock();
    const client = localClient({ now: clock.now });
    for (const step of [0, DAY, 1]) {
      clock.time += step;
      expect((await client.check(site.url("/private"))).verdict).toBe("disallowed");
    }
    expect(
      site.log.map(({ headers }) => [headers["if-none-match"], headers["if-modified-since"]].join()),
    ).toEqual([",", ",", ",", Object.values(validators).join()]);
  });

  it("backs off during an outage, obeys Retry-After, and recovers", async () => {
    const site = await startSite({
      "/robots.txt": inTurn(
        answer(500),
        answer(500),
        answer(500),
        answer(503, "", { "retry-after": "90" }),
        answer(200, RULES),
      ),
    });
    const clock = manualClock();
    const client = localClient({ now: clock.now });
    const start = clock.time;
    for (const wait of [1000, 2000, 4000, 90_000]) {
      const { retryAt, failingSince } = await client.check(site.url());
      expect([retryAt - clock.time, failingSince]).toEqual([wait, start]);
      expect(await client.robots(site.url())).toBeUndefined();
      clock.time = retryAt;
    }
    expect([(await client.check(site.url())).verdict, site.log.length]).toEqual(["allowed", 5]);
  });

  it("keeps to the last good copy during an outage, for 30 days", async () => {
    const site = await startSite({ "/robots.txt": inTurn(answer(200, RULES), answer(503)) });
    const clock = manualClock();
    const client = localClient({ now: clock.now });
    const verdicts = async () => [
      (await client.check(site.url("/private"))).verdict,
      (await client.check(site.url())).verdict,
    ];
    for (const step of [0, DAY, 28 * DAY]) {
      clock.time += step;
      expect(await verdicts()).toEqual(["disallowed", "allowed"]);
    }
    clock.time += DAY;
    expect(await verdicts()).toEqual(["retry-later", "retry-later"]);
  });
});

it("dates an outage from its first failure, for weeks, and anew after a success", async () => {
  let isDown = false;
  const respond = () => (isDown ? Promise.reject(new Error("ENOTFOUND")) : new Response(""));
  const { client, clock } = mockedClient(respond, respond);
  const failingSince = async (step) => {
    clock.time += step;
    return (await client.fetch("https://example.com/")).failingSince;
  };
  expect(await failingSince(0)).toBeUndefined();
  isDown = true;
  const first = await failingSince(DAY);
  expect(first).toBe(clock.time);
  // The old copy of robots.txt stands in at first, and then runs out.
  for (const days of [1, 20, 20]) expect(await failingSince(days * DAY)).toBe(first);
  isDown = false;
  expect(await failingSince(DAY)).toBeUndefined();
  isDown = true;
  expect(await failingSince(MINUTE)).toBe(clock.time);
});

it("gives the status, bytes or failure of one download", async () => {
  const site = await startSite({
    "/robots.txt": inTurn(gzipped(gzipSync(RULES)), answer(403, "no"), answer(503)),
  });
  const client = localClient();
  const url = site.url("/robots.txt");
  const downloads = [];
  for (const _ of [1, 2, 3]) downloads.push(await client.downloadRobots(site.url("/a")));
  expect(downloads).toEqual([
    { outcome: "answered", url, status: 200, bytes: new TextEncoder().encode(RULES) },
    { outcome: "answered", url, status: 403, bytes: new Uint8Array() },
    { outcome: "unreachable", url, status: 503, message: "status 503" },
  ]);
  expect((await localClient({ allowPrivate: false }).downloadRobots(url)).outcome).toBe("failed");
  const files = [[200], [403], [403, "legacy"], [503]].map(([status, mode]) =>
    effectiveRobotsTxt(status, RULES, mode),
  );
  expect(files).toEqual([RULES, "", "User-agent: *\nDisallow: /", "User-agent: *\nDisallow: /"]);
});

it("gives up a shared load only when every caller has aborted", async () => {
  const held = [];
  const site = await startSite({ "/robots.txt": (_, response) => held.push(response) });
  const client = localClient();
  const [one, two, three] = [1, 2, 3].map(() => new AbortController());
  const alone = client.check(site.url(), { signal: one.signal });
  await expect.poll(() => held.length).toBe(1);
  one.abort(new Error("one"));
  await expect(alone).rejects.toThrow("one");
  await site.log[0].closed;

  const [leaving, staying] = [two, three].map(({ signal }) => client.check(site.url("/private"), { signal }));
  await expect.poll(() => held.length).toBe(2);
  two.abort(new Error("two"));
  await expect(leaving).rejects.toThrow("two");
  held[1].end(RULES);
  expect((await staying).verdict).toBe("disallowed");
});

it.each([
  ["gzip", gzipSync("User-agent: *\nDisallow: /")],
  ["UTF-16", Buffer.from("User-agent: *\nDisallow: /", "utf16le")],
  ["RTF", "{\\rtf1\n\\f0 User-agent: *\\\nDisallow: /}"],
])("does not read a robots.txt that is %s data as one without rules", async (format, body) => {
  const { client } = mockedClient(() => new Response(body));
  expect(await client.check("https://example.com/")).toMatchObject({
    verdict: "retry-later",
    message: expect.stringContaining(format),
  });
  expect((await client.downloadRobots("https://example.com/")).bytes).toHaveLength(body.length);
});
