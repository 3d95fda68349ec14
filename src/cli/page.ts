import { joinedHeader } from "../base/headers.js";
import { MAX_PAGE_SIZE, printable } from "../base/text.js";
import { type Decision, decide, parseMetaRobots } from "../entries/index.js";
import { lookUpAgent } from "./agents.js";
import { asUrl, readFile } from "./input.js";
import { paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";

type Decider = (name: string) => Promise<[url: string, Decision]>;

function online(address: URL): Decider {
  return async (name) => {
    const client = (await import("./remote-client.js")).clientFor(address, name);
    const { outcome, reason, message, url, response, decision } = await client.fetch(address);
    await response?.body?.cancel().catch(() => {});
    const robots = outcome === "disallowed" && (await client.robots(url));
    if (robots) return [url, decide({ url, agent: lookUpAgent(name).agent, robots })];
    if (!decision) throw new UsageError(`cannot fetch ${url}: ${message ?? reason.replace("-", " ")}`);
    return [url, decision];
  };
}

async function offline(path: string, lines: readonly string[]): Promise<Decider> {
  const headers = lines.map((line): [string, string] => {
    const [, name, value] = /^([\w-]+):(.*)$/.exec(line) ?? [];
    if (!name) throw new UsageError(`--header takes "Name: value", got ${line}`);
    return [name, value?.trim() ?? ""];
  });
  const contentType =
    joinedHeader(headers, "content-type") || (/\.xhtml?$/i.test(path) ? "application/xhtml+xml" : "");
  const html = await readFile(path, MAX_PAGE_SIZE);
  return async (name) => {
    const { agent } = lookUpAgent(name);
    return [path, decide({ url: "/", agent, headers, meta: parseMetaRobots(html, agent, { contentType }) })];
  };
}

export async function page(
  source: string,
  options: { agent: string[]; header?: string[]; json?: boolean },
): Promise<void> {
  const { agent: names, header = [], json } = options;
  const address = asUrl(source);
  if (address && header.length > 0)
    throw new UsageError("--header is for a saved page; a site sends its own");
  const decideFor = address ? online(address) : await offline(source, header);
  for (const name of names) {
    const [url, decision] = await decideFor(name);
    if (!decision.crawl) process.exitCode = 1;
    const agent = names.length > 1 ? { agent: name } : {};
    const isMoved = address !== undefined && url !== address.href.split("#")[0];
    const heading =
      names.length > 1 ? [`${name === names[0] ? "" : "\n"}${"agent".padEnd(18)}${printable(name)}`] : [];
    await writeLines(
      json ? [toJson({ url, ...agent, ...decision })] : [...heading, ...describePage(url, isMoved, decision)],
    );
  }
}

function describePage(url: string, isMoved: boolean, decision: Decision): string[] {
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
    page: printable(url, 1000) + (isMoved ? " (after a redirect)" : ""),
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
  return [
    ...Object.entries(rows).map(([name, value]) => `${name.padEnd(18)}${show(value)}`),
    ...reasons.map((reason) => paint("dim", `- ${reason}`)),
  ];
}
