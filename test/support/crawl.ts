import { Configuration, LogLevel, log } from "@crawlee/cheerio";
import { obeyRobots } from "../../src/entries/crawlee.js";
import { localClient } from "./clients.js";

log.setLevel(LogLevel.OFF);

export const inMemory = () =>
  new Configuration({
    persistStorage: false,
    storageClientOptions: { persistStorage: false, writeMetadata: false },
  });

/** Runs a Crawlee crawler that follows links, unless `handle` does something else, and tells what became of each URL. */
export async function crawl(
  Crawler,
  urls,
  { client = localClient(), options, handle, ...crawlerOptions } = {},
) {
  const seen = { handled: [], skipped: [], failed: [] };
  const path = (url) => new URL(url).pathname;
  const crawler = new Crawler(
    {
      respectRobotsTxtFile: true,
      minConcurrency: 4,
      maxRequestRetries: 1,
      autoscaledPoolOptions: { maybeRunIntervalSecs: 0.05 },
      ...crawlerOptions,
      async requestHandler(context) {
        seen.handled.push(path(context.request.loadedUrl ?? context.request.url));
        await (handle ? handle(context) : context.enqueueLinks());
      },
      onSkippedRequest: ({ url, reason }) => void seen.skipped.push(`${reason} ${path(url)}`),
      failedRequestHandler: (_, error) => void seen.failed.push(error.message),
    },
    inMemory(),
  );
  await obeyRobots(crawler, client, options).run(urls);
  return { ...seen, handled: seen.handled.sort(), skipped: seen.skipped.sort() };
}
