import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import stored from "../../fixtures/store-v1.json";
import { localClient, mockedClient } from "./clients.js";
import { answer, startSite } from "./sites.js";

export async function read(store, key) {
  let found = null;
  await store.update(key, (value) => {
    found = value;
  });
  return found;
}

export const write = (store, key, value, more = {}) =>
  store.update(key, () => ({ value, ttlMs: 60_000, ...more }));

/** What every store must do. `create` gives an empty one. */
export function storeContract(create) {
  it("keeps any text under any key", async () => {
    const store = create();
    await write(store, "a {b} é", "ツ\0\n");
    await write(store, "empty", "");
    expect([await read(store, "a {b} é"), await read(store, "empty"), await read(store, "other")]).toEqual([
      "ツ\0\n",
      "",
      undefined,
    ]);
  });

  it("loses none of many concurrent updates", async () => {
    const store = create();
    await Promise.all(
      Array.from({ length: 30 }, () =>
        store.update("n", (value) => ({ value: `${Number(value ?? 0) + 1}`, ttlMs: 60_000 })),
      ),
    );
    expect(await read(store, "n")).toBe("30");
  });

  it("expires entries by its own clock", async () => {
    const store = create();
    const times = [];
    await write(store, "a", "x", { ttlMs: 40.5 });
    await store.update("b", (_, { now }) => void times.push(now));
    await sleep(60);
    await store.update("b", (_, { now }) => void times.push(now));
    expect([await read(store, "a"), times[1] - times[0] >= 55]).toEqual([undefined, true]);
  });

  it("lets clients share one robots.txt request, the pause and Retry-After", async () => {
    const site = await startSite({
      "/robots.txt": (_, response) => setTimeout(() => response.end("User-agent: *\nCrawl-delay: 0.1"), 50),
      "/busy": answer(429, "", { "retry-after": "300" }),
    });
    const store = create();
    const clients = [1, 2, 3].map(() => localClient({ store }));
    await Promise.all(clients.map((client) => client.fetch(site.url())));
    await clients[0].fetch(site.url("/busy"));
    expect((await clients[1].fetch(site.url())).retryAt).toBeGreaterThan(Date.now() + 290_000);
    expect(site.paths()).toEqual(["/robots.txt", "/", "/", "/", "/busy"]);
    expect(Math.min(...site.gaps())).toBeGreaterThan(60);
  });

  it("shares the connection limit until a lease expires", async () => {
    const store = create();
    const acquire = (maxWaitMs) =>
      mockedClient("", undefined, {
        store,
        now: Date.now,
        sleep: undefined,
        minDelayMs: 0,
        timeoutMs: 100,
        maxWaitMs,
      }).client.acquire("https://example.com/");
    const verdicts = [];
    for (const maxWaitMs of [0, 0, 0, 5000]) verdicts.push((await acquire(maxWaitMs)).verdict);
    expect(verdicts).toEqual(["allowed", "allowed", "retry-later", "allowed"]);
  });

  it("never gives one agent another's verdict", async () => {
    const store = create();
    const robots = (_, { headers }) =>
      new Response(`User-agent: ${headers["user-agent"] === "cbot" ? "cbot" : "abot"}\nDisallow: /`);
    const verdicts = [];
    for (const options of [{ agent: "abot" }, { agent: "bbot", userAgent: "abot" }, { agent: "cbot" }]) {
      verdicts.push(
        (await mockedClient(robots, undefined, { store, ...options }).client.check("https://example.com/"))
          .verdict,
      );
    }
    expect(verdicts).toEqual(["disallowed", "allowed", "disallowed"]);
  });

  it("reads entries of format version 1", async () => {
    const store = create();
    for (const [key, value] of Object.entries(stored)) await write(store, key, value);
    const { client } = mockedClient(() => expect.unreachable(), undefined, { store, now: Date.now });
    expect(await client.check("https://example.com/private")).toMatchObject({
      verdict: "disallowed",
      rule: { line: 2 },
    });
    expect((await client.robots("https://example.com/")).truncated).toBe(true);
    expect(await client.check("https://down.example/")).toMatchObject({
      verdict: "retry-later",
      message: expect.stringContaining("status 503"),
    });
    expect((await client.acquire("https://example.com/")).reason).toBe("wait-too-long");
  });

  it.each(["{", "null", '{"v":2}', '{"v":1,"copy":{"status":200},"leases":7}'])(
    "takes the entry %s for a miss",
    async (junk) => {
      const store = create();
      for (const key of Object.keys(stored)) await write(store, key, junk);
      expect(
        (await mockedClient("", undefined, { store }).client.fetch("https://example.com/private")).outcome,
      ).toBe("fetched");
    },
  );
}
