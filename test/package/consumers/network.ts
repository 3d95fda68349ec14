// Compiled against the packed declarations, and never run.
import type { IncomingMessage } from "node:http";
import { get } from "node:http";
import {
  type CheckResult,
  type ClientOptions,
  createMemoryStore,
  createRobotsClient,
  effectiveRobotsTxt,
  type FetchResult,
  type Permit,
  type RobotsDownload,
  type Store,
} from "robots-policy/client";
import { type CrawleeOptions, obeyRobots as obeyInCrawlee, type RobotsContext } from "robots-policy/crawlee";
import { crawlers } from "robots-policy/crawlers";
import { type BrowserContextLike, obeyRobots } from "robots-policy/playwright";
import { createRedisStore } from "robots-policy/redis";
import robotsParser, { type Robot } from "robots-policy/robots-parser";
import { createSigner, generateSigningKey, type Signer } from "robots-policy/sign";
import { createSqliteStore } from "robots-policy/sqlite";
import {
  createRangeCheck,
  createVerifier,
  type DownloadOptions,
  type Verification,
} from "robots-policy/verify";
import { fetch as undiciFetch, request as undiciRequest } from "undici";

declare const message: IncomingMessage;
declare const context: BrowserContextLike;
declare const cluster: { sendCommand(key: string, isReadonly: boolean, args: string[]): Promise<unknown> };
const url = "https://example.com/";

export async function crawl({ robots }: RobotsContext, crawlee: CrawleeOptions): Promise<unknown[]> {
  const sign: Signer = createSigner({
    key: await generateSigningKey(),
    signatureAgent: "https://bot.example",
  });
  const stores: Store[] = [
    createMemoryStore(),
    createSqliteStore("crawl.db"),
    createRedisStore({ sendCommand: (args) => cluster.sendCommand(args[3], false, args) }),
  ];
  const options: ClientOptions = { agent: crawlers.YouBot, sign, store: stores[0], proxy: process.env.PROXY };
  const client = createRobotsClient(options);
  createRobotsClient({ profile: crawlers.YouBot, fetch, headers: new Headers() });
  createRobotsClient({ userAgent: "a", fetch: undiciFetch, headers: [["from", "a"]], purpose: "training" });
  // @ts-expect-error Nobody is named.
  createRobotsClient({});

  const wrapped: [typeof fetch, typeof undiciFetch] = [
    client.wrapFetch(fetch),
    client.wrapFetch(undiciFetch),
  ];
  const check: CheckResult = await client.check(url);
  const result: FetchResult = await client.fetch(url, { headers: { from: "a" } });
  const download: RobotsDownload = await client.downloadRobots(url);
  const permit: Permit = await client.acquire(url);
  get(url, await permit.requestOptions());
  for (const response of [message, await fetch(url), await undiciRequest(url), { status: 0 }])
    await permit.release(response);
  await permit[Symbol.asyncDispose]();

  const robot: Robot = robotsParser(url, "");
  return [
    wrapped,
    robots.follow,
    robot.isAllowed(url),
    check.usage.training,
    result.outcome === "fetched"
      ? result.response.status
      : result.outcome === "retry-later" && result.retryAt + 1,
    download.outcome === "answered" && effectiveRobotsTxt(download.status, download.bytes),
    await sign.directory(new Request(url)),
    await obeyRobots(context, client, { onRefusal: ({ code }) => code }),
    obeyInCrawlee({}, client, crawlee),
  ];
}

export async function verify(options: DownloadOptions): Promise<string> {
  createRangeCheck(options);
  const verifier = createVerifier({ crawlers, fetch: undiciFetch, authorities: ["example.com"] });
  await verifier.verify(message);
  const result: Verification = await verifier.verify({
    ip: message.socket.remoteAddress,
    request: new Request(url),
  });
  return result.status === "verified" ? result.crawler + result.method.length : result.message;
}
