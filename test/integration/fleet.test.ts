import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { startRedis } from "../../examples/bullmq/local-redis.js";
import { startSite } from "../support/sites.js";

const PAUSE_MS = 1000;
const PAGES = 8;
// One site in five answers so slowly that the connection limit, not the pause, holds its requests back.
const SLOW_MS = 3200;
// While an earlier request is unanswered, the pause runs from when it was granted, not from when it arrived.
const DELIVERY_JITTER_MS = 400;

async function startFleet() {
  const fleet = { redis: await startRedis(), done: new Map() };
  onTestFinished(() => fleet.redis.stop());
  const page = (index) => (_, response) => setTimeout(() => response.end(), index % 5 ? 5 : SLOW_MS);
  fleet.sites = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      startSite({ "/robots.txt": `User-agent: *\nCrawl-delay: ${PAUSE_MS / 1000}`, "*": page(index) }),
    ),
  );
  fleet.workers = await Promise.all(
    [0, 1, 2, 3].map(async (index) => {
      const child = fork(new URL("fleet-worker.js", import.meta.url), [fleet.redis.port], { execArgv: [] });
      onTestFinished(() => void child.kill());
      await once(child, "message");
      child.on("message", ({ url, outcome }) => fleet.done.set(url, outcome));
      return {
        child,
        urls: fleet.sites.flatMap((site) => [site.url(`/${index}`), site.url(`/${index + 4}`)]),
      };
    }),
  );
  for (const { child, urls } of fleet.workers) child.send(urls);
  return fleet;
}

async function expectPoliteAndComplete({ sites, done }, title) {
  await expect.poll(() => done.size, { timeout: 100_000, interval: 200 }).toBe(sites.length * PAGES);
  expect(new Set(done.values())).toEqual(new Set(["fetched"]));
  const shortest = (slow) =>
    Math.min(...sites.filter((_, index) => (index % 5 === 0) === slow).flatMap((site) => site.gaps()));
  const mostInFlight = Math.max(...sites.flatMap((site) => site.pages().map(({ inFlight }) => inFlight)));
  const robotsRequests = Math.max(...sites.map((site) => site.log.length - site.pages().length));
  console.log(title, {
    shortestGap: shortest(false),
    shortestGapOnSlowSites: shortest(true),
    mostInFlight,
    robotsRequests,
  });
  expect(shortest(true)).toBeGreaterThan(PAUSE_MS - DELIVERY_JITTER_MS);
  expect(mostInFlight).toBe(2);
  return { robotsRequests, shortestGap: shortest(false) };
}

const underway = (fleet) =>
  expect
    .poll(() => fleet.sites.every((site) => site.pages().length >= 2), { timeout: 30_000, interval: 10 })
    .toBe(true);

it("four processes crawl 50 origins with one robots.txt request each", async () => {
  const { robotsRequests, shortestGap } = await expectPoliteAndComplete(await startFleet(), "steady");
  expect([robotsRequests, shortestGap > PAUSE_MS - 2]).toEqual([1, true]);
});

it("a worker killed mid-request loses no URL and causes no burst", async () => {
  const fleet = await startFleet();
  await underway(fleet);
  const pid = Number(fleet.sites[0].pages().at(-1).headers.from);
  const victim = fleet.workers.find(({ child }) => child.pid === pid);
  victim.child.kill("SIGKILL");
  await once(victim.child, "exit");
  // As a queue would, hand its unfinished URLs to another.
  fleet.workers
    .find((worker) => worker !== victim)
    .child.send(victim.urls.filter((url) => !fleet.done.has(url)));
  const { robotsRequests, shortestGap } = await expectPoliteAndComplete(fleet, "worker killed");
  expect([robotsRequests, shortestGap > PAUSE_MS - DELIVERY_JITTER_MS]).toEqual([1, true]);
  expect(fleet.sites[0].pages().length).toBeGreaterThan(PAGES);
});

it("Redis restarted empty loses no URL and causes no burst", async () => {
  const fleet = await startFleet();
  await underway(fleet);
  await fleet.redis.stop();
  await sleep(100);
  fleet.redis = await startRedis(fleet.redis.port);
  const { robotsRequests, shortestGap } = await expectPoliteAndComplete(fleet, "Redis restarted");
  expect([robotsRequests, shortestGap > PAUSE_MS - 2]).toEqual([1, true]);
});
