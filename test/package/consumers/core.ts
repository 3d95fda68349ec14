import type { IncomingMessage } from "node:http";
import {
  type Agent,
  type AgentProfile,
  type BodyInput,
  type Decision,
  decide,
  type HeaderInput,
  type ImagePreview,
  type Located,
  type Mode,
  type Preference,
  parseMetaRobots,
  parseRobotsTxt,
  type RequestRate,
  readExtensions,
} from "robots-policy";
import { createRobotsClient } from "robots-policy/client";
import { crawlers, findCrawler } from "robots-policy/crawlers";
import { readSitemap, type SitemapEntry, type SitemapProblem } from "robots-policy/sitemap";

declare const message: IncomingMessage;
declare const response: Response;
declare const body: BodyInput;
declare const mode: Mode | undefined;

const profile: AgentProfile = crawlers.Googlebot;
const agent: Agent = findCrawler("abot") ?? profile;
const robots = parseRobotsTxt(body, { mode });
const meta = parseMetaRobots(body, agent, { contentType: response.headers.get("content-type") });
const forms: HeaderInput[] = [
  message,
  message.headers,
  message.headersDistinct,
  message.rawHeaders,
  response,
  response.headers,
  new Map<string, string>(),
];
const decision: Decision = decide({ url: "/", agent, robots, meta, headers: forms[0] });

export const allowed: string[] = ["/a"].filter(robots.forAgent(agent).isAllowed);
export const rates: readonly Located<RequestRate>[] = readExtensions(robots, agent).requestRates;
export const stated: [ImagePreview | undefined, Preference | undefined] = [
  meta.maxImagePreview,
  decision.usage.search,
];

export async function crawl(onProblem: (problem: SitemapProblem) => void): Promise<unknown> {
  const client = createRobotsClient({ agent });
  // @ts-expect-error: `undefined` may be an outage.
  decide({ url: "/", agent, robots: await client.robots("https://example.com/") });
  for await (const page of client.fetchAll(client.sitemap("https://example.com/", { onProblem }))) {
    const entry: SitemapEntry = page.input;
    if (page.outcome === "fetched") return [entry.lastmod, page.decision.listing];
  }
  return [readSitemap(response), readSitemap(message), readSitemap(body)];
}
