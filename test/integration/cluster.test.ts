import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Redis from "ioredis";
import { createCluster } from "redis";
import { afterAll, describe, expect, it } from "vitest";
import { freePort, startRedis } from "../../examples/bullmq/local-redis.js";
import { createRedisStore } from "../../src/entries/redis.js";
import { mockedClient } from "../support/clients.js";
import { storeContract } from "../support/store-contract.js";

const SLOTS = [
  [0, 5460],
  [5461, 10_922],
  [10_923, 16_383],
];
const folder = mkdtempSync(join(tmpdir(), "cluster-"));
const nodes = [];
for (const range of SLOTS) {
  const busPort = await freePort();
  const config = join(folder, `${busPort}.conf`);
  const server = await startRedis(undefined, [
    "--cluster-enabled",
    "yes",
    "--cluster-port",
    busPort,
    "--cluster-config-file",
    config,
  ]);
  const admin = new Redis({ host: "127.0.0.1", port: server.port });
  await admin.call("CLUSTER", "ADDSLOTSRANGE", ...range);
  for (const other of nodes)
    await admin.call("CLUSTER", "MEET", "127.0.0.1", other.server.port, other.busPort);
  nodes.push({ server, admin, busPort });
}
for (const { admin } of nodes)
  while (!/cluster_state:ok/.test(await admin.call("CLUSTER", "INFO"))) await sleep(100);

const { port } = nodes[0].server;
const ioredis = new Redis.Cluster([{ host: "127.0.0.1", port }]);
const nodeRedis = createCluster({ rootNodes: [{ url: `redis://127.0.0.1:${port}` }] });
await nodeRedis.connect();

afterAll(async () => {
  ioredis.disconnect();
  nodeRedis.destroy();
  for (const { admin, server } of nodes) {
    admin.disconnect();
    await server.stop();
  }
  rmSync(folder, { recursive: true });
});

let stores = 0;

describe.each([
  ["ioredis", ([name, ...args]) => ioredis.call(name, args)],
  ["node-redis", (args) => nodeRedis.sendCommand(args[3], false, args)],
])("on three nodes, through %s", (_, sendCommand) => {
  storeContract(() => createRedisStore({ sendCommand, prefix: `test${stores++}:` }));

  it.each([0, 1, 2])("old and new workers keep every pause when node %i is flushed", async (index) => {
    const prefix = `flush${stores++}:`;
    const start = () =>
      mockedClient("User-agent: *\nCrawl-delay: 0.6", undefined, {
        store: createRedisStore({ sendCommand, prefix }),
        minDelayMs: 0,
        now: Date.now,
        sleep: undefined,
      }).client;
    const urls = Array.from({ length: 24 }, (_, n) => `https://h${n}.example/`);
    const fetchAll = (client, maxWaitMs) =>
      Promise.all(urls.map(async (url) => (await client.fetch(url, { maxWaitMs })).outcome));
    const running = start();
    expect(new Set(await fetchAll(running, 5000))).toEqual(new Set(["fetched"]));
    expect((await nodes[index].admin.keys(`${prefix}host:*`)).length).toBeGreaterThan(0);
    await nodes[index].admin.flushall();
    for (const client of [start(), running])
      expect(new Set(await fetchAll(client, 0))).toEqual(new Set(["retry-later"]));
    expect(new Set(await fetchAll(start(), 5000))).toEqual(new Set(["fetched"]));
  });
});
