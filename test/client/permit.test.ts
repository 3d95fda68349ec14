import { get } from "node:http";
import got from "got";
import { request as playwright } from "playwright-core";
import { request } from "undici";
import { describe, expect, it, onTestFinished } from "vitest";
import { createMemoryStore } from "../../src/entries/client-node.js";
import { localClient, mockedClient, resolverOf } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { answer, startSite } from "../support/sites.js";

describe.each([
  ["fetch", (url) => fetch(url)],
  ["node:http", (url) => new Promise((resolve) => get(url, (response) => resolve(response.resume())))],
  ["got", (url) => got(url, { throwHttpErrors: false, retry: { limit: 0 } })],
  ["undici", (url) => request(url)],
  [
    "Playwright",
    async (url) => {
      const context = await playwright.newContext();
      onTestFinished(() => context.dispose());
      return context.get(url);
    },
  ],
])("a response of %s", (_, send) => {
  it.each([
    [answer(200), undefined],
    [answer(429, "", { "retry-after": "600" }), 10],
  ])("is read by release (%#)", async (handler, minutes) => {
    const site = await startSite({ "/": handler });
    const client = localClient({ maxWaitMs: 0 });
    const response = await send(site.url());
    await (await client.acquire(site.url())).release(response);
    const { retryAt } = await client.acquire(site.url());
    expect(retryAt && Math.round((retryAt - Date.now()) / 60_000)).toBe(minutes);
  });
});

it.each([
  429,
  {},
  { status: "429" },
  Promise.resolve({ status: 200 }),
  { status: 429, headers: "retry-after: 5" },
])("release refuses %j, and gives the turn back all the same", async (shape) => {
  const site = await startSite();
  const client = localClient({ maxConnections: 1, maxWaitMs: 0 });
  await expect((await client.acquire(site.url())).release(shape)).rejects.toThrow(
    mistake("invalid-argument"),
  );
  expect((await client.acquire(site.url())).verdict).toBe("allowed");
});

it("a permit ends with its `await using` block", async () => {
  const site = await startSite();
  const client = localClient({ maxConnections: 1, maxWaitMs: 0 });
  {
    await using permit = await client.acquire(site.url());
    expect([permit.verdict, (await client.acquire(site.url())).verdict]).toEqual(["allowed", "retry-later"]);
  }
  expect((await client.acquire(site.url())).verdict).toBe("allowed");
});

it("gives another stack the client's headers, its guard and its decision", async () => {
  const site = await startSite({ "/robots.txt": "User-agent: *\nDisallow: /p\nContent-Signal: ai-train=no" });
  const url = `http://site.test:${site.port}/`;
  const shared = { resolver: resolverOf("127.0.0.1"), store: createMemoryStore(), headers: { From: "me" } };
  await using permit = await localClient({ ...shared, allowPrivate: ["site.test"] }).acquire(url);
  const send = async (options) =>
    new Promise((resolve, reject) => get(url, { ...options, agent: false }, resolve).on("error", reject));
  await send(await permit.requestOptions());
  expect(site.pages()).toMatchObject([{ headers: { from: "me", "user-agent": "ExampleBot" } }]);
  expect(permit.decide({ headers: { "x-robots-tag": "noindex" } })).toMatchObject({
    listing: "none",
    usage: { training: "disallowed" },
  });

  // This client has robots.txt from the store. The name turns private after it was checked, and the socket refuses it.
  const resolver = resolverOf("93.184.216.34");
  const guarded = localClient({ ...shared, resolver });
  const second = await guarded.acquire(url);
  const options = await second.requestOptions();
  Object.assign(resolver, resolverOf("127.0.0.1"));
  await expect(send(options)).rejects.toThrow("allowPrivate");
  await expect(second.requestOptions()).rejects.toThrow(mistake("disallowed", "allowPrivate"));
  await expect((await guarded.acquire(`${url}p`)).requestOptions()).rejects.toThrow(mistake("disallowed"));
});

it("keeps the pause, and a new Retry-After, for requests that go out long after their turns began", async () => {
  const { client, clock } = mockedClient("", undefined, { maxConnections: 3 });
  const permits = [];
  for (const _ of [1, 2, 3]) permits.push(await client.acquire("https://example.com/"));
  clock.time += 5000;
  const start = clock.time;
  const sentAt = [];
  for (const permit of permits.slice(0, 2))
    sentAt.push(await permit.requestOptions().then(() => clock.time - start));
  expect(sentAt).toEqual([0, 1000]);
  await permits[0].release({ status: 429, headers: { "retry-after": "600" } });
  await expect(permits[2].requestOptions()).rejects.toMatchObject({
    code: "retry-later",
    retryAt: clock.time + 600_000,
  });
});
