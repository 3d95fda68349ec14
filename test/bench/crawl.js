import { once } from "node:events";
import { createServer } from "node:http";
import { createRobotsClient } from "robots-policy/client";
import { resolver } from "./client.js";
import { bytesInUse, figure, table } from "./measure.js";

const [HOSTS, PAGES, PAUSE_MS] = [200, 10, 1000];

async function manyHosts() {
  let shortestGap = Infinity;
  const servers = Array.from({ length: HOSTS }, () => {
    let last = -Infinity;
    return createServer(({ url }, response) => {
      if (url !== "/robots.txt") {
        shortestGap = Math.min(shortestGap, performance.now() - last);
        last = performance.now();
      }
      response.writeHead(200, { "content-type": "text/html" }).end("<p>page");
    }).listen(0, "127.0.0.1");
  });
  await Promise.all(servers.map((server) => once(server, "listening")));
  const urls = servers.flatMap((server) =>
    Array.from({ length: PAGES }, (_, n) => `http://127.0.0.1:${server.address().port}/${n}`),
  );
  const client = createRobotsClient({ agent: "a", minDelayMs: PAUSE_MS, allowPrivate: ["127.0.0.1"] });
  const start = performance.now();
  let fetched = 0;
  for await (const { outcome } of client.fetchAll(urls)) if (outcome === "fetched") fetched++;
  const ms = performance.now() - start;
  for (const server of servers) server.close().closeAllConnections();
  const ideal = (PAGES - 1) * PAUSE_MS;
  return [
    `${HOSTS} hosts, ${PAGES} pages each, a pause of ${PAUSE_MS} ms`,
    `${fetched} fetched in ${figure(ms / 1000)} s, ${figure((ms / ideal - 1) * 100)}% over the ideal; shortest pause ${shortestGap.toFixed(1)} ms`,
  ];
}

async function millionUrls() {
  const client = createRobotsClient({
    agent: "a",
    minDelayMs: 0,
    resolver,
    fetch: async () => new Response(null, { status: 204 }),
  });
  function* urls() {
    for (let n = 0; n < 1e6; n++) yield `https://s${n % 1000}.example.com/${n}`;
  }
  const held = [];
  const start = performance.now();
  let count = 0;
  for await (const _ of client.fetchAll(urls()))
    if ([1e5, 5e5, 9.8e5].includes(++count)) held.push(figure((await bytesInUse()) / 1e6));
  return [
    `${figure(count)} URLs of 1,000 hosts`,
    `${figure((performance.now() - start) / 1000)} s; ${held.join(", ")} MB in use after 10%, 50% and 98%`,
  ];
}

export default async function run() {
  table("fetchAll", ["Workload", "Result"], [await manyHosts(), await millionUrls()]);
}
