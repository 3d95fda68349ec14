import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import robotsParser from "robots-parser";
import { createRobotsClient } from "robots-policy/client";
import { createSqliteStore } from "robots-policy/sqlite";
import { generateFile, loadSites, randomSource } from "./corpus.js";
import { bytesInUse, figure, race, table } from "./measure.js";

// Nothing here leaves the process: fetch and DNS are injected.
export const resolver = { resolve4: async () => ["93.184.216.34"], resolve6: async () => [] };
const create = (fetch) => createRobotsClient({ agent: "YouBot", resolver, fetch });

export async function inParallel(count, width, job) {
  let next = 0;
  const start = performance.now();
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (next < count) await job(next++);
    }),
  );
  return performance.now() - start;
}

async function concurrentChecks() {
  let requests = 0;
  const client = create(async () => new Response(`# ${++requests}`));
  const ms = await inParallel(10_000, 10_000, (n) => client.check(`https://example.com/${n}`));
  return ["10,000 concurrent checks of one origin", `${requests} request, ${figure(ms)} ms`];
}

async function cachedChecks(folder) {
  const sites = loadSites(folder).map(({ text, bytes, urls }, index) => {
    const origin = `https://s${index}.example.com`;
    const own = JSON.parse(JSON.stringify(urls.map((url) => url.replace("https://example.com", origin))));
    return { bytes, urls: own, peer: robotsParser(`${origin}/robots.txt`, text) };
  });
  const client = create(async (url) => new Response(sites[/\d+/.exec(url)[0]].bytes));
  let ours = Infinity;
  for (let pass = 0; pass < 8; pass++) {
    const start = performance.now();
    for (const { urls } of sites) for (const url of urls) await client.check(url);
    ours = Math.min(ours, performance.now() - start);
  }
  const { peer } = race(
    { peer: () => sites.map(({ urls, peer }) => urls.map((url) => peer.isAllowed(url, "YouBot"))) },
    3,
  );
  const each = (ms) => `${figure((ms * 1e4) / sites.length)} ns`;
  return [
    "A cached `await client.check`",
    `${each(ours)} against ${each(peer)} for robots-parser: ${figure(peer / ours)}x`,
  ];
}

async function millionOrigins() {
  const body = generateFile(randomSource(1), 13);
  const before = await bytesInUse();
  const client = create(async () => new Response(body));
  const rows = [];
  let ms = 0;
  for (const [from, to] of [
    [0, 100_000],
    [100_000, 1_000_000],
  ]) {
    ms += await inParallel(to - from, 100, async (n) =>
      (await client.acquire(`https://s${from + n}.example.com/`)).release({ status: 200 }),
    );
    rows.push([
      `${figure(to)} origins, one turn each`,
      `${figure(((await bytesInUse()) - before) / 1e6)} MB held, ${figure(ms / 1000)} s`,
    ]);
  }
  await client.check("https://example.com/");
  return rows;
}

/** The server runs in this process, as it would cost a core of its own otherwise. Passes alternate, and medians count. */
async function wrappedFetch(name, respond) {
  const server = createServer((_, response) => respond(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/page`;
  const client = createRobotsClient({ agent: "YouBot", minDelayMs: 0, allowPrivate: ["127.0.0.1"] });
  const stacks = [fetch, client.wrapFetch(fetch)];
  const times = [[], []];
  for (let pass = 0; pass < 300; pass++) {
    for (const [index, send] of stacks.entries())
      times[index].push((await inParallel(50, 1, async () => (await send(url)).text())) / 50);
  }
  server.close().closeAllConnections();
  const [bare, wrapped] = times.map((each) => each.sort((a, b) => a - b)[each.length >> 1] * 1000);
  return [
    `\`wrapFetch\` on loopback, ${name}`,
    `${figure(wrapped)} µs against ${figure(bare)} µs: ${figure((wrapped / bare - 1) * 100)}% more`,
  ];
}

async function sqliteTurns() {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  const store = createSqliteStore(join(folder, "crawl.db"));
  const client = createRobotsClient({
    agent: "YouBot",
    minDelayMs: 0,
    resolver,
    store,
    fetch: async () => new Response(""),
  });
  const turn = async (n) =>
    (await client.acquire(`https://s${n % 1000}.example.com/`)).release({ status: 200 });
  await inParallel(1000, 1, turn);
  const ms = await inParallel(50_000, 1, turn);
  store.close();
  rmSync(folder, { recursive: true });
  return [
    "Turns taken and released in a SQLite store, over 1,000 hosts",
    `${figure((50_000 / ms) * 1000)} a second`,
  ];
}

export default async function run({ robots }) {
  table(
    "Client",
    ["Workload", "Result"],
    [
      await concurrentChecks(),
      await cachedChecks(robots),
      await wrappedFetch("with Content-Length", (response) => response.end("page")),
      await wrappedFetch("chunked", (response) => response.writeHead(200).end("page")),
      await sqliteTurns(),
      ...(await millionOrigins()),
    ],
  );
}
