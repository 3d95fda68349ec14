// node examples/bullmq/worker.js REDIS_PORT
// One of several processes that crawl through one queue. Redis keeps them polite together.
import { DelayedError, Queue, Worker } from "bullmq";
import Redis from "ioredis";
import { createRobotsClient } from "robots-policy/client";
import { createRedisStore } from "robots-policy/redis";
import { followableLinks } from "../links.js";
import { enqueue, QUEUE } from "./queue.js";

const connection = new Redis({
  host: "127.0.0.1",
  port: Number(process.argv[2]),
  maxRetriesPerRequest: null,
});
const queue = new Queue(QUEUE, { connection });
const client = createRobotsClient({
  agent: "ExampleBot",
  store: createRedisStore({ sendCommand: ([name, ...args]) => connection.call(name, args) }),
  // A longer wait goes back to the queue, so this worker is free for other sites.
  maxWaitMs: 500,
  // For the local demonstration sites alone.
  minDelayMs: 100,
  allowPrivate: ["127.0.0.1"],
});

async function crawl(job, token) {
  const { outcome, url, response, decision, retryAt } = await client.fetch(job.data.url);
  const html = await response?.text();
  if (outcome === "retry-later") {
    // Another worker may get the job next, and must not spend the host's turn on the same redirect.
    const redirects = (job.data.redirects ?? 0) + (url === job.data.url ? 0 : 1);
    if (redirects > 10) throw new Error("Too many redirects");
    await job.updateData({ url, redirects });
    await job.moveToDelayed(retryAt, token);
    throw new DelayedError();
  }
  if (decision?.follow) await enqueue(queue, followableLinks(html, url));
  console.log(`worker ${process.pid}: ${outcome} ${url}`);
}

new Worker(QUEUE, crawl, { connection, concurrency: 8 });
