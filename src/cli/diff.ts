import { printable, readText } from "../base/text.js";
import { diffRobotsTxt, type RecordChange, type VerdictChange } from "../entries/authoring.js";
import { describeExplanation, type Mode } from "../entries/index.js";
import { asUrl, readFile, readRobots } from "./input.js";
import { note, paint, toJson, UsageError, verdictWord, writeLines } from "./output.js";
import { parseWithNotes } from "./robots-file.js";

const MAX_URL_LIST_BYTES = 64 * 1024 * 1024;

async function readBody(source: string): Promise<Uint8Array> {
  const input = await readRobots(source);
  parseWithNotes(input, "rfc9309");
  return input.bytes;
}

async function readUrls(path: string): Promise<string[]> {
  const bytes = await readFile(path, MAX_URL_LIST_BYTES);
  if (bytes.length > MAX_URL_LIST_BYTES) throw new UsageError(`${path} is longer than 64 MiB`);
  const urls = readText(bytes, bytes.length)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (urls.length === 0) throw new UsageError(`${path} lists no URLs`);
  return urls;
}

function describeChange(change: VerdictChange): string {
  const { url, before, after, previousRule: rule } = change;
  const was = rule ? ` (was ${describeExplanation({ allowed: before, reason: "rule", rule })})` : "";
  const why = describeExplanation({ ...change, allowed: after }) + was;
  return `  now ${verdictWord(after)}  ${printable(url)}  ${paint("dim", why)}`;
}

function describeRecord(change: RecordChange): string {
  if (change.kind === "sitemap")
    return `sitemap ${change.after ? "added" : "removed"}: ${printable(change.url)}`;
  const subject = change.kind === "usage" ? `${change.use} on ${printable(change.url)}` : "crawl delay";
  return `  ${subject}: ${change.before ?? "not stated"} -> ${change.after ?? "not stated"}`;
}

/** Agents for which the same things change share one heading. */
function describeAll(changes: readonly VerdictChange[], records: readonly RecordChange[]): string[] {
  const linesByAgent = new Map<string, string[]>();
  const sitemaps: string[] = [];
  for (const change of changes) linesByAgent.getOrInsert(change.agent, []).push(describeChange(change));
  for (const record of records)
    (record.kind === "sitemap" ? sitemaps : linesByAgent.getOrInsert(record.agent, [])).push(
      describeRecord(record),
    );
  const sharing = Map.groupBy(linesByAgent, ([, lines]) => lines.join("\n"));
  const blocks = [...sharing].map(
    ([text, agents]) => `For ${agents.map(([agent]) => printable(agent)).join(", ")}:\n${text}`,
  );
  return [...blocks, ...sitemaps];
}

export async function diff(
  oldSource: string,
  newSource: string,
  options: { agent?: string[]; urls?: string; mode?: Mode; json?: boolean },
): Promise<void> {
  if ([oldSource, newSource, options.urls].filter((source) => source === "-").length > 1)
    throw new UsageError("only one input can come from standard input");
  const [oldSite, newSite] = [oldSource, newSource].map((source) => asUrl(source)?.origin);
  if (oldSite && oldSite === newSite)
    throw new UsageError(`both URLs stand for ${oldSite}/robots.txt; save the other file, and name that`);
  const [before, after] = [await readBody(oldSource), await readBody(newSource)];
  const urls = options.urls === undefined ? undefined : await readUrls(options.urls);
  const result = diffRobotsTxt(before, after, {
    agents: options.agent,
    urls,
    mode: options.mode,
    profiles: true,
  });
  const { changes, records, exact, complete } = result;
  const losesAccess = changes.some((change) => change.before);
  if (losesAccess) process.exitCode = 1;
  else if (!complete)
    throw new UsageError("the files take too much work to compare; name some with --agent or --urls");
  if (options.json) return writeLines([toJson(result)]);
  const lines = describeAll(changes, records);
  await writeLines(lines.length > 0 ? lines : [exact ? "no change" : "no change found"]);
  if (!exact)
    note(
      `${complete ? "with wildcards" : "in files this complex"}, a change may be missed; --urls checks a list exactly`,
    );
}
