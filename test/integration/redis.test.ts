import Redis from "ioredis";
import { createClient } from "redis";
import { afterAll, describe, expect, it, vi } from "vitest";
import { startRedis } from "../../examples/bullmq/local-redis.js";
import { createRedisStore } from "../../src/entries/redis.js";
import { localClient } from "../support/clients.js";
import { blocksOf, needsRedis, runExample } from "../support/doc-examples.js";
import { runNode } from "../support/run.js";
import { startSite } from "../support/sites.js";
import { storeContract } from "../support/store-contract.js";

const server = await startRedis();
const ioredis = new Redis({ host: "127.0.0.1", port: server.port });
const nodeRedis = await createClient({ url: `redis://127.0.0.1:${server.port}` }).connect();
const senders = {
  ioredis: ([name, ...args]) => ioredis.call(name, args),
  "node-redis": (args) => nodeRedis.sendCommand(args),
};
let stores = 0;
const create = (options = {}) =>
  createRedisStore({ sendCommand: senders.ioredis, prefix: `test${stores++}:`, ...options });

afterAll(async () => {
  ioredis.disconnect();
  nodeRedis.destroy();
  await server.stop();
});

describe.each(Object.entries(senders))("the store contract through %s", (_, sendCommand) =>
  storeContract(() => create({ sendCommand })),
);

it("gives every key an expiry, touches one key a script, and makes no trip for a cached check", async () => {
  const site = await startSite();
  const sendCommand = vi.fn(senders.ioredis);
  const client = localClient({ store: create({ sendCommand, prefix: "own:" }) });
  await client.fetch(site.url());
  expect(new Set(sendCommand.mock.calls.map(([args]) => `${args[0]} ${args[2]}`))).toEqual(
    new Set(["EVAL 1"]),
  );
  sendCommand.mockClear();
  await client.check(site.url("/other"));
  expect(sendCommand).not.toHaveBeenCalled();
  const lifetimes = await Promise.all((await ioredis.keys("own:*")).map((key) => ioredis.pttl(key)));
  expect(lifetimes.map((ms) => ms > 0)).toEqual([true, true, true]);
});

it("paces by the server's clock, whatever a worker's says", async () => {
  const site = await startSite();
  const store = create();
  for (const skew of [0, 3_600_000, -3_600_000])
    await localClient({ store, minDelayMs: 150, now: () => Date.now() + skew }).fetch(site.url());
  expect(site.gaps().map((gap) => gap > 148)).toEqual([true, true]);
});

it("takes a key of the wrong type for a miss", async () => {
  const site = await startSite();
  for (const key of [`host:127.0.0.1:${site.port}`, "epoch"]) await ioredis.lpush(`odd:${key}`, "x");
  expect((await localClient({ store: create({ prefix: "odd:" }) }).fetch(site.url())).outcome).toBe(
    "fetched",
  );
});

it("answers retry-later while Redis hangs, and recovers", async () => {
  const site = await startSite();
  const client = localClient({ store: create({ timeoutMs: 300 }) });
  await client.fetch(site.url());
  server.child.kill("SIGSTOP");
  const during = await client.fetch(site.url());
  server.child.kill("SIGCONT");
  expect([during, site.pages().length]).toMatchObject([
    { outcome: "retry-later", message: expect.stringContaining("Redis") },
    1,
  ]);
  expect((await client.fetch(site.url())).outcome).toBe("fetched");
});

it.each(["a running", "a new"])(
  "%s worker keeps the pause when Redis loses its data in the middle of it",
  async (worker) => {
    const site = await startSite();
    const start = () => localClient({ store: create({ prefix: `${worker}:` }), minDelayMs: 400 });
    const client = start();
    await client.fetch(site.url());
    await ioredis.flushall();
    await (worker === "a new" ? start() : client).fetch(site.url());
    expect(site.gaps()[0]).toBeGreaterThan(398);
  },
);

it("the BullMQ example crawls every page once, after an outage too", async () => {
  const { code, stdout } = await runNode(["examples/bullmq/run.js"]);
  const summaries = [...stdout.matchAll(/(\d+) pages, (\d+) robots.txt requests, shortest pause (\d+)/g)];
  expect([code, summaries.map(([, pages, robots, pause]) => [pages, robots, pause >= 298].join())]).toEqual([
    0,
    ["4,1,true", "4,1,true", "4,2,true"],
  ]);
  expect(stdout.match(/disallowed/g)).toHaveLength(3);
});

it.each(blocksOf("js").filter(needsRedis))("example %# in $page runs as shown", ({ code }) =>
  runExample(code, { REDIS_URL: `redis://127.0.0.1:${server.port}` }),
);
