import { setTimeout as sleep } from "node:timers/promises";
import Redis from "ioredis";
import { createRobotsClient } from "robots-policy/client";
import { createRedisStore } from "robots-policy/redis";

const redis = new Redis({ host: "127.0.0.1", port: Number(process.argv[2]), retryStrategy: () => 50 }).on(
  "error",
  () => {},
);
const store = createRedisStore({ sendCommand: ([name, ...args]) => redis.call(name, args) });
const client = createRobotsClient({
  agent: "ExampleBot",
  store,
  allowPrivate: ["127.0.0.1"],
  minDelayMs: 0,
  timeoutMs: 4000,
});

async function crawl(url) {
  for (;;) {
    const { outcome, retryAt } = await client.fetch(url, { headers: { from: process.pid } });
    if (outcome !== "retry-later") return process.send({ url, outcome });
    await sleep(Math.max(retryAt - Date.now(), 0));
  }
}

process.on("message", (urls) => urls.map(crawl));
process.on("disconnect", () => process.exit());
redis.once("ready", () => process.send({}));
