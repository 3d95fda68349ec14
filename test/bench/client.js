import robotsParser from "robots-parser";
import { createRobotsClient } from "robots-policy/client";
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

export default async function run({ robots }) {
  table(
    "Client",
    ["Workload", "Result"],
    [await concurrentChecks(), await cachedChecks(robots), ...(await millionOrigins())],
  );
}
