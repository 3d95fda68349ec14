import { text } from "node:stream/consumers";
import axios from "axios";
import ky from "ky";
import * as undici from "undici";
import { describe, expect, it } from "vitest";
import { localClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { answer, endless, redirect, reset, stall, startSite } from "../support/sites.js";

const RULES = "User-agent: *\nDisallow: /private";

async function echo(request, response) {
  const { method, headers } = request;
  const seen = [
    method,
    await text(request),
    headers["content-type"],
    headers.authorization,
    headers.cookie,
    headers["x-own"],
  ];
  response.setHeader("x-seen", JSON.stringify(seen)).end("echo");
}

describe.each([
  [
    "fetch",
    (client) => (url, body) =>
      client
        .wrapFetch(fetch)(url, { method: "POST", body })
        .then((response) => response.headers.get("x-seen")),
  ],
  [
    "undici",
    (client) => (url, body) =>
      client
        .wrapFetch(undici.fetch)(new undici.Request(url, { method: "POST", body }))
        .then((response) => response.headers.get("x-seen")),
  ],
  [
    "ky",
    (client) => (url, body) =>
      ky
        .post(url, { fetch: client.wrapFetch(fetch), body })
        .then((response) => response.headers.get("x-seen")),
  ],
  [
    "axios",
    (client) => {
      const http = axios.create({ adapter: "fetch", env: { fetch: client.wrapFetch(fetch) } });
      return (url, body) =>
        http.post(url, body).then(
          ({ headers }) => headers["x-seen"],
          (error) => Promise.reject(error.cause),
        );
    },
  ],
])("under %s", (_, stackFor) => {
  it("paces every hop, and never requests a disallowed one", async () => {
    const site = await startSite({
      "/robots.txt": RULES,
      "/old": redirect("/new", 307),
      "/new": echo,
      "/trap": redirect("/private"),
    });
    const post = stackFor(localClient({ minDelayMs: 60 }));
    expect(JSON.parse(await post(site.url("/old"), "body")).slice(0, 2)).toEqual(["POST", "body"]);
    await expect(post(site.url("/trap"), "body")).rejects.toMatchObject({
      code: "disallowed",
      url: site.url("/private"),
      rule: { line: 2 },
    });
    expect(site.paths()).toEqual(["/robots.txt", "/old", "/new", "/trap"]);
    expect(Math.min(...site.gaps())).toBeGreaterThan(50);
  });
});

it("does what fetch does, for each status, method, body, origin and redirect mode", async () => {
  const other = await startSite({ "*": echo });
  const site = await startSite({
    "/echo": echo,
    "*": (request, response) => {
      const [, status, place] = request.url.split("/");
      const location = { same: "/echo", other: other.url(), ftp: "ftp://127.0.0.1/", loop: request.url }[
        place
      ];
      request.resume();
      answer(Number(status), "moved", location ? { location } : {})(request, response);
    },
  });
  const polite = localClient().wrapFetch(fetch);
  const outcome = (send, makeArguments) =>
    send(...makeArguments()).then(
      async (response) => [
        response.status,
        response.url,
        response.redirected,
        response.clone().redirected,
        response.headers.get("x-seen"),
        await response.text(),
      ],
      (error) => error.name,
    );
  const headers = { authorization: "a", cookie: "c", "x-own": "x" };
  const inits = [
    () => ({}),
    () => ({ method: "head" }),
    () => ({ method: "post", body: "text" }),
    () => ({ method: "PUT", body: new URLSearchParams("a=1") }),
    () => ({ method: "POST", body: "text", redirect: "manual" }),
    () => ({ redirect: "error" }),
  ];
  const stream = () => ({ method: "POST", body: new Blob(["stream"]).stream(), duplex: "half" });
  const kinds = new Set();
  for (const status of [300, 301, 302, 303, 307, 308]) {
    for (const place of ["same", "other", "none", "ftp", ...(status === 302 ? ["loop"] : [])]) {
      const url = site.url(`/${status}/${place}`);
      const calls = [
        ...[...inits, stream].map((init) => () => [url, { headers, ...init() }]),
        ...inits.map((init) => () => [new Request(url, { headers, ...init() })]),
      ];
      for (const [index, call] of calls.entries()) {
        const expected = await outcome(fetch, call);
        expect(await outcome(polite, call), `${url} ${index}`).toEqual(expected);
        kinds.add(typeof expected === "string" ? expected : expected[0]);
      }
    }
  }
  expect(kinds).toEqual(new Set([200, 300, 301, 302, 303, 307, 308, "TypeError"]));
});

it("reads data: URLs, and refuses what is no HTTP(S) URL or no function", async () => {
  const polite = localClient().wrapFetch(fetch);
  expect(await (await polite("data:,a")).text()).toBe("a");
  await expect(polite("/path")).rejects.toThrow(TypeError);
  await expect(polite("file:///none")).rejects.toThrow(mistake("disallowed"));
  expect(() => localClient().wrapFetch()).toThrow(mistake("invalid-argument"));
});

it.each([
  [answer(429, "", { "retry-after": "600" }), 600],
  [answer(503), 30],
])("hands over a refusal, and learns from it (%#)", async (handler, seconds) => {
  const site = await startSite({ "/": handler });
  const polite = localClient({ maxWaitMs: 1000 }).wrapFetch(fetch);
  expect((await polite(site.url())).ok).toBe(false);
  const error = await polite(site.url()).catch((error) => error);
  expect([error.code, Math.round((error.retryAt - Date.now()) / 1000), site.pages().length]).toEqual([
    "retry-later",
    seconds,
    1,
  ]);
});

it("sends nothing while robots.txt is unreachable, or to a private address", async () => {
  const site = await startSite({ "/robots.txt": answer(503) });
  await expect(localClient().wrapFetch(fetch)(site.url())).rejects.toMatchObject({
    code: "retry-later",
    failingSince: expect.any(Number),
  });
  await expect(localClient({ allowPrivate: false }).wrapFetch(fetch)(site.url())).rejects.toMatchObject({
    code: "disallowed",
    reason: "needs-allowPrivate",
  });
  expect(site.paths()).toEqual(["/robots.txt"]);
});

it("frees the turn of a response that is never read, and of a request that fails or is aborted", async () => {
  const site = await startSite({ "/endless": endless("x".repeat(65_536)), "/stall": stall, "/reset": reset });
  const polite = localClient({ maxConnections: 1, maxWaitMs: 2000 }).wrapFetch(fetch);
  const unread = await polite(site.url("/endless"));
  await expect(polite(site.url("/stall"), { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  await expect(polite(site.url("/reset"))).rejects.toThrow("fetch failed");
  expect((await polite(site.url())).status).toBe(200);
  expect((await unread.body.getReader().read()).value.length).toBeGreaterThan(0);
});

it("keeps the turn while a body is being read", async () => {
  const site = await startSite({
    "*": (_, response) => response.write("a", () => setTimeout(() => response.end("b"), 80)),
  });
  const polite = localClient({ maxConnections: 1 }).wrapFetch(fetch);
  const bodies = await Promise.all([1, 2, 3].map(async () => (await polite(site.url())).text()));
  expect([bodies, site.pages().map(({ inFlight }) => inFlight)]).toEqual([
    ["ab", "ab", "ab"],
    [1, 1, 1],
  ]);
});

it("goes on from a redirect's target when it had to wait there, without the first origin's secrets", async () => {
  const other = await startSite({ "/robots.txt": "User-agent: *\nCrawl-delay: 0.3", "/new": echo });
  const site = await startSite({ "/": redirect(other.url("/new")) });
  const polite = localClient({ maxWaitMs: 0 }).wrapFetch(fetch);
  const get = () => polite(site.url(), { headers: { authorization: "a" } });
  await polite(other.url());
  const { retryAt } = await get().catch((error) => error);
  await new Promise((resolve) => setTimeout(resolve, retryAt - Date.now() + 5));
  const { url, redirected } = await get();
  expect([url, redirected, site.pages().length, other.log.at(-1).headers.authorization]).toEqual([
    other.url("/new"),
    true,
    1,
    undefined,
  ]);
});

it("takes a Request as its options, and keeps a Request's referrer", async () => {
  const site = await startSite({ "*": (request, response) => request.pipe(response) });
  const politeFetch = localClient().wrapFetch(fetch);
  const post = new Request(site.url(), { method: "POST", body: "text" });
  expect(await (await politeFetch(site.url(), post)).text()).toBe("text");
  await politeFetch(new Request(site.url(), { referrer: site.url("/from") }));
  expect(site.log.at(-1).headers.referer).toBe(site.url("/from"));
});
