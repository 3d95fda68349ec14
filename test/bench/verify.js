import { BlockList } from "node:net";
import ipaddr from "ipaddr.js";
import { createRangeCheck, createVerifier } from "robots-policy/verify";
import { inParallel } from "./client.js";
import { randomSource } from "./corpus.js";
import { figure, race, table } from "./measure.js";

async function microsecondsEach(count, job) {
  let best = Infinity;
  for (let pass = 0; pass < 5; pass++) best = Math.min(best, await inParallel(count, 1, job));
  return (best / count) * 1000;
}

async function lookups(family, address, length) {
  const starts = Array.from({ length: 10_000 }, address);
  const ips = Array.from({ length: 200 }, (_, n) => (n % 2 ? address() : starts[n * 50]));
  const crawler = { ranges: starts.map((start) => `${start}/${length}`) };
  const parsed = crawler.ranges.map((range) => ipaddr.parseCIDR(range));
  const list = new BlockList();
  for (const start of starts) list.addSubnet(start, length, family);
  const check = createRangeCheck();
  const ours = await microsecondsEach(20_000, (n) => check(ips[n % ips.length], crawler));
  const peers = race(
    {
      scan: () => ips.map((ip) => ipaddr.parse(ip)).map((ip) => parsed.some((range) => ip.match(range))),
      list: () => ips.map((ip) => list.check(ip, family)),
    },
    3,
  );
  return [
    family,
    `${figure(ours)} µs`,
    ...Object.values(peers).map((ms) => `${figure(ms * 5)} µs (${figure((ms * 5) / ours)}x)`),
  ];
}

export default async function run() {
  const { below } = randomSource(6);
  table(
    "A lookup among 10,000 prefixes",
    ["Family", "robots-policy", "Linear ipaddr.js scan", "Node's `BlockList`"],
    [
      await lookups("ipv4", () => [1 + below(222), below(256), below(256), below(256)].join("."), 24),
      await lookups(
        "ipv6",
        () => `2001:db8:${below(65536).toString(16)}:${below(65536).toString(16)}::1`,
        64,
      ),
    ],
  );

  const resolver = {
    resolvePtr: async () => ["a.bot.yottis.ru"],
    resolve4: async () => ["203.0.113.10"],
    resolve6: async () => [],
  };
  const { verify } = createVerifier({ resolver, fetch: async () => Response.json(["192.0.2.0/24"]) });
  const rows = [];
  for (const [name, ip, token] of [
    ["By a range file", "192.0.2.1", "GPTBot"],
    ["By reverse DNS", "203.0.113.10", "YottisBot"],
    ["No known crawler", "192.0.2.1", "Other"],
  ]) {
    const userAgent = `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${token}/1.0; +https://example.com/bot)`;
    rows.push([name, figure(1e6 / (await microsecondsEach(20_000, () => verify({ ip, userAgent }))))]);
  }
  table("Cached verifications", ["Request", "A second"], rows);
}
