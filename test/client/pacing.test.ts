import * as fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { createMemoryStore, createRobotsClient } from "../../src/entries/client-node.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { localClient, mockedClient, PUBLIC } from "../support/clients.js";
import { startSite } from "../support/sites.js";

const URL_A = "https://example.com/a";
afterEach(() => vi.useRealTimers());

/** The gaps between requests that get these answers: a status, or a status and a Retry-After. */
async function gapsAfter(answers, robots = "", options = {}) {
  const queue = [...answers, 200];
  const respond = () => {
    const [status, retryAfter] = [queue.shift()].flat();
    return new Response(null, { status, headers: retryAfter ? { "retry-after": retryAfter } : {} });
  };
  const { client, gaps } = mockedClient(robots, respond, { maxWaitMs: Number.POSITIVE_INFINITY, ...options });
  while (queue.length > 0) await client.fetch(URL_A);
  return gaps();
}

it.each([
  ["", 1000],
  ["Crawl-delay: 0.2", 1000],
  ["Crawl-delay: 10", 10_000],
  ["Crawl-delay: 2\nRequest-rate: 10/1m", 6000],
  ["Request-rate: 1/5 2300-0100\nRequest-rate: 1/9 0800-1700", 5000],
  [`Crawl-delay: 1${"0".repeat(99)}`, 30 * 86_400_000],
])("pauses for %j", async (lines, pause) => {
  expect(await gapsAfter([200], `User-agent: *\n${lines}`)).toEqual([pause]);
});

it("ignores Crawl-delay for a crawler that does", async () => {
  expect(await gapsAfter([200], "User-agent: *\nCrawl-delay: 9", { profile: crawlers.Googlebot })).toEqual([
    1000,
  ]);
});

it("doubles the pause at each server error, up to ten minutes, and halves it at each success", async () => {
  expect(await gapsAfter([500, 502, 429, 200, 404, 200, 200], "", { profile: crawlers.YottisBot })).toEqual([
    2000, 4000, 8000, 4000, 2000, 1000, 1000,
  ]);
  expect((await gapsAfter(Array(12).fill(500))).slice(-2)).toEqual([600_000, 600_000]);
  expect(await gapsAfter([500, 200, 429], "", { minDelayMs: 0 })).toEqual([100, 0, 1000]);
});

it.each([
  [503, 30_000],
  [[503, "5"], 5000],
  [[429, "120"], 120_000],
  [[429, "7, 9"], 9000],
  [[429, "Fri, 01 Jan 2027 00:01:00 GMT"], 60_000],
  [[429, "Friday, 01-Jan-27 00:01:00 GMT"], 60_000],
  [[429, "Fri Jan  1 00:01:00 2027"], 60_000],
  [[429, "9".repeat(400)], 86_400_000],
  ...["-1", "1.5", "soon", "Thu, 01 Jan 2026 00:00:00 GMT"].map((text) => [[429, text], 2000]),
  [[200, "60"], 1000],
])("rests after %j", async (answer, rest) => {
  expect(await gapsAfter([answer])).toEqual([rest]);
});

it("slows down for a slow host, and paces each redirect hop", async () => {
  const { client, clock, gaps } = mockedClient("", (url) => {
    if (url === URL_A) clock.time += 5000;
    return url.endsWith("c")
      ? new Response(null)
      : Response.redirect(url === URL_A ? "http://example.com./b" : "https://example.com/c");
  });
  await client.fetch(URL_A);
  expect(gaps()).toEqual([10_000, 2500]);
});

it("refuses a wait beyond maxWaitMs at once, and reserves nothing", async () => {
  const { client, clock } = mockedClient("User-agent: *\nCrawl-delay: 86400");
  const start = clock.time;
  await client.fetch(URL_A);
  for (const _ of [1, 2])
    expect(await client.fetch(URL_A)).toMatchObject({
      outcome: "retry-later",
      reason: "wait-too-long",
      retryAt: start + 86_400_000,
    });
  expect([(await client.fetch("https://example.com:8443/")).outcome, clock.time]).toEqual(["fetched", start]);
});

it("turns away the end of a long line at once, and lets a waiter abort", async () => {
  const site = await startSite();
  const client = localClient({ minDelayMs: 10_000, maxWaitMs: 25_000 });
  const controller = new AbortController();
  const calls = Array.from({ length: 20 }, () => client.acquire(site.url(), { signal: controller.signal }));
  expect((await Promise.all(calls.slice(3))).map(({ reason }) => reason)).toEqual(
    Array(17).fill("wait-too-long"),
  );
  controller.abort();
  expect((await Promise.allSettled(calls.slice(0, 3))).map(({ status }) => status)).toEqual([
    "fulfilled",
    "rejected",
    "rejected",
  ]);
});

it("sends 10,000 callers away with a time each", async () => {
  const { client } = mockedClient("");
  const results = await Promise.all(Array.from({ length: 10_000 }, () => client.fetch(URL_A)));
  const times = results.flatMap(({ retryAt }) => retryAt ?? []).sort((a, b) => a - b);
  expect(times.length).toBeGreaterThan(9900);
  expect(Math.min(...times.slice(1).map((time, index) => time - times[index]))).toBe(1000);
});

it("measures a Retry-After date from the server's own clock", async () => {
  const headers = { date: "Thu, 31 Dec 2026 23:00:00 GMT", "retry-after": "Thu, 31 Dec 2026 23:10:00 GMT" };
  const busy = () => new Response(null, { status: 429, headers });
  for (const robots of ["", busy]) {
    const { client, clock } = mockedClient(robots, busy);
    expect((await client.fetch(URL_A)).retryAt - clock.time).toBe(600_000);
  }
});

it("acquire holds a connection until it is released or its lease ends", async () => {
  const { client, clock } = mockedClient("User-agent: *\nDisallow: /private", undefined, {
    minDelayMs: 0,
    maxWaitMs: 5000,
  });
  const [first] = [await client.acquire(URL_A), await client.acquire(URL_A)];
  expect((await client.acquire(URL_A)).verdict).toBe("retry-later");
  await first.release({ status: 429, headers: { "Retry-After": "60" } });
  await first.release({ status: 429, headers: { "Retry-After": "600" } });
  expect((await client.acquire(URL_A)).retryAt).toBe(clock.time + 60_000);
  clock.time += 60_000;
  const permits = [await client.acquire(URL_A), await client.acquire("https://example.com/private")];
  expect(permits.map(({ verdict }) => verdict)).toEqual(["allowed", "disallowed"]);
  await permits[1].release();
});

it("records an answer that the store missed before it grants the next turn", async () => {
  const memory = createMemoryStore();
  let isDown = false;
  const store = {
    update: (...args) => (isDown ? Promise.reject(new Error("down")) : memory.update(...args)),
  };
  const { client, clock } = mockedClient("", undefined, {
    store,
    minDelayMs: 0,
    maxWaitMs: 0,
    maxConnections: 1,
  });
  for (const [answer, verdict] of [
    [{ status: 200 }, "allowed"],
    [{ status: 429, headers: { "retry-after": "3600" } }, "allowed"],
  ]) {
    const permit = await client.acquire(URL_A);
    expect(permit.verdict).toBe(verdict);
    isDown = true;
    await permit.release(answer);
    isDown = false;
  }
  expect((await client.acquire(URL_A)).retryAt).toBeGreaterThan(clock.time + 3_590_000);
});

it("lets Retry-After hold for robots.txt and pages alike", async () => {
  const busy = () => new Response(null, { status: 429, headers: { "retry-after": "3600" } });
  const short = () => new Response("", { headers: { "cache-control": "max-age=60" } });
  for (const [robots, page, asked] of [
    [vi.fn(short), busy, 1],
    [vi.fn(busy).mockImplementationOnce(short), undefined, 2],
  ]) {
    const { client, clock, requests } = mockedClient(robots, page);
    for (const _ of [1, 2, 3]) {
      await client.fetch(URL_A);
      clock.time += 61_000;
    }
    expect([robots.mock.calls.length, requests.length]).toEqual([asked, 1]);
  }
});

it("keeps the pause and the connection limit in a real server's log", async () => {
  const site = await startSite({ "*": (_, response) => setTimeout(() => response.end(), 150) });
  const client = localClient({ minDelayMs: 30 });
  await Promise.all(Array.from({ length: 6 }, () => client.fetch(site.url())));
  expect(Math.max(...site.pages().map(({ inFlight }) => inFlight))).toBe(2);
  expect(site.pages()[5].at - site.pages()[0].at).toBeGreaterThan(300);
});

describe("any sequence of calls and faults, by two clients that share a store", () => {
  const call = fc.record({
    after: fc.constantFrom(0, 0, 10, 700, 5000),
    client: fc.nat(1),
    host: fc.nat(1),
    latency: fc.constantFrom(0, 100, 2500, 99_000),
    answer: fc.constantFrom(200, 200, 200, 302, 404, 429, 500, 503, "reset", "unread", "retry-after"),
    abortAfter: fc.option(fc.nat(4000), { freq: 2 }),
  });

  it("keeps the pause, Retry-After and the connection limit, and every call ends", async () => {
    let sent = 0;
    await fc.assert(
      fc.property(fc.array(call, { minLength: 3, maxLength: 14, size: "max" }), async (calls) => {
        vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
        const hosts = [0, 1].map(() => ({ notBefore: 0, open: 0 }));
        const faults = [];
        const fetch = (url, { signal }) => {
          const { hostname, pathname } = new URL(url);
          if (pathname === "/robots.txt")
            return Promise.resolve(new Response(hostname[1] === "0" ? "User-agent: *\nCrawl-delay: 3" : ""));
          const host = hosts[hostname[1]];
          const { latency, answer } = calls[pathname.slice(1)] ?? { latency: 0, answer: 200 };
          sent++;
          if (Date.now() < host.notBefore) faults.push(`${url} came ${host.notBefore - Date.now()} ms early`);
          if (++host.open > 2) faults.push(`${url} was a third connection`);
          host.notBefore = Date.now() + (hostname[1] === "0" ? 3000 : 1000);
          let open = true;
          const close = () => {
            if (open) host.open--;
            open = false;
          };
          signal.addEventListener("abort", close);
          return new Promise((resolve, reject) =>
            setTimeout(() => {
              if (!open) return;
              if (answer === "unread")
                return resolve(
                  new Response(new ReadableStream({ cancel: close }), {
                    headers: { "content-type": "image/png" },
                  }),
                );
              close();
              if (answer === "reset") return reject(new TypeError("reset"));
              if (answer !== "retry-after")
                return resolve(new Response(null, { status: answer, headers: { location: "/end" } }));
              host.notBefore = Date.now() + 20_000;
              resolve(new Response(null, { status: 429, headers: { "retry-after": "20" } }));
            }, latency + 0.5),
          );
        };
        const store = createMemoryStore();
        const clients = [0, 1].map(() =>
          createRobotsClient({
            agent: "a",
            fetch,
            resolver: PUBLIC,
            store,
            timeoutMs: 8000,
            maxWaitMs: 25_000,
          }),
        );
        const results = [];
        for (const [index, { after, client, host, abortAfter }] of calls.entries()) {
          await vi.advanceTimersByTimeAsync(after);
          const controller = new AbortController();
          if (abortAfter !== null) setTimeout(() => controller.abort("aborted"), abortAfter);
          clients[client].fetch(`https://h${host}.example/${index}`, { signal: controller.signal }).then(
            ({ outcome }) => results.push(outcome),
            (error) => (error === "aborted" ? results.push(error) : faults.push(error)),
          );
        }
        await vi.runAllTimersAsync();
        expect([faults, results.length, hosts.map(({ open }) => open)]).toEqual([[], calls.length, [0, 0]]);
      }),
      { numRuns: fc.readConfigureGlobal().numRuns / 5 },
    );
    expect(sent).toBeGreaterThan(fc.readConfigureGlobal().numRuns / 2);
  });
});
