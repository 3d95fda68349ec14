// npm run example:bullmq
// Starts Redis, three local sites and three workers, and crawls until the queue is empty.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { startRedis } from "./local-redis.js";
import { enqueue, QUEUE } from "./queue.js";

const HOME = ["/a", "/b", "/c", "/private"].map((path) => `<a href="${path}">link</a>`).join("");

async function startSite(outages) {
  const site = { times: [], robotsRequests: 0 };
  site.server = createServer(({ url }, response) => {
    if (url !== "/robots.txt") {
      site.times.push(performance.now());
      response.setHeader("content-type", "text/html").end(HOME);
    } else if (site.robotsRequests++ < outages) response.writeHead(503).end();
    else response.end("User-agent: *\nCrawl-delay: 0.3\nDisallow: /private");
  }).listen(0, "127.0.0.1");
  await once(site.server, "listening");
  site.url = `http://127.0.0.1:${site.server.address().port}/`;
  return site;
}

const redis = await startRedis();
// The last site's robots.txt fails once, so its jobs are delayed and not lost.
const sites = await Promise.all([0, 0, 1].map(startSite));
const queue = new Queue(QUEUE, { connection: { host: "127.0.0.1", port: redis.port } });
await enqueue(
  queue,
  sites.map(({ url }) => url),
);
const workers = [1, 2, 3].map(() => fork(new URL("worker.js", import.meta.url), [redis.port]));

while (await queue.getJobCountByTypes("waiting", "active", "delayed")) await sleep(100);

for (const worker of workers) worker.kill();
for (const { url, times, robotsRequests, server } of sites) {
  const shortest = Math.min(...times.slice(1).map((time, index) => time - times[index]));
  console.log(
    `${url}: ${times.length} pages, ${robotsRequests} robots.txt requests, shortest pause ${Math.round(shortest)} ms`,
  );
  server.close().closeAllConnections();
}
await queue.close();
await redis.stop();
