import { printable } from "../base/text.js";
import { type Decision, decide } from "../decide.js";
import { createRobotsClient } from "../entries/client-node.js";
import { MAX_PAGE_SIZE, parseMetaRobots } from "../page/meta-robots.js";
import { asUrl, readFile } from "./input.js";
import { paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";
import { clientOptionsFor } from "./remote.js";

async function decideOnline(address: URL, agent: string): Promise<[url: string, Decision]> {
  const client = createRobotsClient(clientOptionsFor(address, agent));
  const { outcome, reason, message, url, response, decision } = await client.fetch(address);
  await response?.body?.cancel().catch(() => {});
  if (outcome === "disallowed") return [url, decide({ url, agent, robots: await client.robots(url) })];
  if (!decision) throw new UsageError(`cannot fetch ${url}: ${message ?? reason.replace("-", " ")}`);
  return [url, decision];
}

async function decideOffline(
  path: string,
  agent: string,
  lines: readonly string[],
): Promise<[url: string, Decision]> {
  const headers = lines.map((line): [string, string] => {
    const [, name, value] = /^([\w-]+):(.*)$/.exec(line) ?? [];
    if (!name) throw new UsageError(`--header takes "Name: value", got ${line}`);
    return [name, value?.trim() ?? ""];
  });
  return [
    path,
    decide({ url: "/", agent, headers, meta: parseMetaRobots(await readFile(path, MAX_PAGE_SIZE), agent) }),
  ];
}

export async function page(
  source: string,
  options: { agent: string; header?: string[]; json?: boolean },
): Promise<void> {
  const { agent, header = [], json } = options;
  const address = asUrl(source);
  if (address && header.length > 0)
    throw new UsageError("--header is for a saved page; a site sends its own");
  const [url, decision] = await (address
    ? decideOnline(address, agent)
    : decideOffline(source, agent, header));
  if (!decision.crawl) process.exitCode = 1;
  if (json) return writeLines([toJson({ url, ...decision })]);
  const { crawl, listing, follow, archive, usage, reasons } = decision;
  const { directives, index: _, ...limits } = decision.page;
  const show = (value: unknown): string =>
    value instanceof Date
      ? value.toISOString()
      : typeof value === "boolean"
        ? value
          ? "yes"
          : "no"
        : String(value ?? "not stated");
  const rows = {
    page: printable(url, 1000) + (address && url !== address.href.split("#")[0] ? " (after a redirect)" : ""),
    crawl: verdictWord(crawl).trimEnd(),
    listing,
    ...(crawl ? limits : {}),
    follow,
    archive,
    ...usage,
    directives:
      printable(directives.map(({ name, value }) => (value ? `${name}: ${value}` : name)).join(", "), 1000) ||
      (crawl ? "(none found)" : "(never seen)"),
  };
  return writeLines([
    ...Object.entries(rows).map(([name, value]) => `${name.padEnd(18)}${show(value)}`),
    ...reasons.map((reason) => paint("dim", `- ${reason}`)),
  ]);
}
