import { auditRobotsTxt, writeRobotsTxt } from "../entries/authoring.js";
import type { Usage } from "../entries/index.js";
import { note, toJson, UsageError, write } from "./output.js";

interface WriteOptions {
  block?: string[];
  allow?: string[];
  disallow?: string[];
  crawlDelay?: number;
  refuse?: string[];
  permit?: string[];
  sitemap?: string[];
  json?: boolean;
}

const USES = new Map<string, keyof Usage>([
  ["training", "training"],
  ["ai-training", "training"],
  ["ai-input", "aiInput"],
  ["search", "search"],
]);

function readUsage({ refuse = [], permit = [] }: WriteOptions): Partial<Usage> {
  const usage: Partial<Usage> = {};
  for (const [names, preference] of [
    [refuse, "disallowed"],
    [permit, "allowed"],
  ] as const) {
    for (const name of names) {
      const use = USES.get(name);
      if (!use) throw new UsageError(`a use must be training, ai-input or search, got ${name}`);
      if ((usage[use] ?? preference) !== preference)
        throw new UsageError(`${name} is both refused and permitted`);
      usage[use] = preference;
    }
  }
  return usage;
}

export function writeFile(options: WriteOptions): Promise<void> {
  const { block = [], allow, disallow, crawlDelay, sitemap, json } = options;
  const groups = [{ agents: ["*"], allow, disallow, crawlDelay }];
  const text = writeRobotsTxt({ groups, block, usage: readUsage(options), sitemaps: sitemap });
  // One crawler may serve several purposes, and one that has no group may obey another's.
  const asked = block.map((name) => name.toLowerCase());
  const lost = auditRobotsTxt(writeRobotsTxt({ block }), { purposes: ["search"] })
    .filter(({ allowed, crawler }) => !allowed && !asked.includes(crawler.token.toLowerCase()))
    .map(({ crawler }) => crawler.token);
  if (lost.length > 0 && !asked.includes("search"))
    note(`this also blocks search crawlers: ${lost.join(", ")}`);
  return write(json ? `${toJson(text)}\n` : text);
}
