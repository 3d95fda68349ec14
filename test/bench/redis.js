import Redis from "ioredis";
import { createRobotsClient } from "robots-policy/client";
import { createRedisStore } from "robots-policy/redis";
import { startRedis } from "../../examples/bullmq/local-redis.js";
import { inParallel, resolver } from "./client.js";
import { loadSites } from "./corpus.js";
import { figure, table } from "./measure.js";

export default async function run({ robots }) {
  const server = await startRedis().catch((error) =>
    console.log(`\nSkipped the Redis suite. ${error.message}`),
  );
  if (!server) return;
  const redis = new Redis({ host: "127.0.0.1", port: server.port });
  const info = async (field) => Number(new RegExp(`^${field}:([\\d.]+)`, "m").exec(await redis.info())[1]);
  const cpuSeconds = async () => (await info("used_cpu_sys")) + (await info("used_cpu_user"));
  const sites = loadSites(robots);
  const client = createRobotsClient({
    agent: "YouBot",
    minDelayMs: 0,
    resolver,
    fetch: async (url) => new Response(sites[/\d+/.exec(url)[0] % sites.length].bytes),
    store: createRedisStore({ sendCommand: ([name, ...args]) => redis.call(name, args) }),
  });
  const url = (n) => `https://www.site${n}.example/robots.txt`;
  const reserve = async (n) => (await client.acquire(url(n))).release({ status: 200 });
  const bytesOf = async (pattern) => {
    const sizes = await Promise.all((await redis.keys(pattern)).map((key) => redis.memory("USAGE", key)));
    return `${figure(sizes.reduce((sum, size) => sum + size, 0) / sizes.length)} bytes`;
  };

  const origins = sites.length * 3;
  await inParallel(origins, 64, reserve);
  const memory = [
    ["Memory for an origin's robots.txt", await bytesOf("*:file:*")],
    ["Memory for a host's pacing", await bytesOf("*:host:*")],
  ];
  // A Crawl-delay would turn a second reservation into a wait.
  const unpaced = [];
  for (let n = 0; n < origins; n++)
    if ((await client.robots(url(n))).forAgent("YouBot").records.length === 0) unpaced.push(n);
  const count = 30_000;
  const cpuBefore = await cpuSeconds();
  const ms = await inParallel(count, 64, (n) => reserve(unpaced[n % unpaced.length]));
  const cpu = (await cpuSeconds()) - cpuBefore;
  table(
    "Redis",
    ["Measure", "Result"],
    [
      ["Turns taken and released a second, by one process", figure((count / ms) * 1000)],
      ["Redis CPU time a turn", `${figure((cpu / count) * 1e6)} µs`],
      ...memory,
    ],
  );
  redis.disconnect();
  await server.stop();
}
