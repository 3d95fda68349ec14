import { createReadStream, existsSync } from "node:fs";
import { parseDate } from "../base/dates.js";
import { printable, UNPRINTABLE } from "../base/text.js";
import { isModifiedSince, readSitemap, type SitemapEntry, type SitemapProblem } from "../entries/sitemap.js";
import { asUrl } from "./input.js";
import { note, toJson, UsageError, write } from "./output.js";

const PROGRESS_INTERVAL_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Control and direction characters as the escapes that a request would have, so that the URL stays the same one. */
function asLine(url: string): string {
  return url.replace(UNPRINTABLE, encodeURIComponent);
}

async function open(
  source: string,
  agent: string | undefined,
  since: Date | undefined,
  onProblem: (problem: SitemapProblem) => void,
): Promise<AsyncIterable<SitemapEntry>> {
  if (source === "-" || existsSync(source))
    return readSitemap(source === "-" ? process.stdin : createReadStream(source), { onProblem });
  const isSiteName =
    /^[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/|$)/.test(source) && !/^[^/]*\.(?:xml|gz|txt|rss|atom)$/i.test(source);
  const url = asUrl(isSiteName ? `https://${source}` : source);
  if (!url) throw new UsageError(`cannot read ${source}: no such file or directory`);
  if (agent === undefined) throw new UsageError("a site is read as some crawler: add --agent <name>");
  return (await import("./remote-client.js")).clientFor(url, agent).sitemap(url, { since, onProblem });
}

export async function sitemap(
  source: string,
  options: { agent?: string; since?: string; json?: boolean },
): Promise<void> {
  const since = options.since === undefined ? undefined : parseDate(options.since);
  if (options.since !== undefined && !since)
    throw new UsageError(`--since takes a date such as 2027-01-31, got ${options.since}`);
  const showsProgress = process.stderr.isTTY;
  const clearProgress = (): void => void (showsProgress && process.stderr.write(CLEAR_LINE));
  const entries = await open(source, options.agent, since, ({ code, message, url = source }) => {
    process.exitCode = 1;
    clearProgress();
    note(`${printable(url, 1000)}: ${code}: ${printable(message, 1000)}`);
  });

  let count = 0;
  let text = "";
  // Lines are written in batches, which the timer also flushes while the next file is awaited.
  const flush = async (): Promise<void> => {
    const lines = text;
    text = "";
    clearProgress();
    await write(lines);
  };
  const showProgress = (): void =>
    void (showsProgress && process.stderr.write(`${CLEAR_LINE}${count} URLs so far`));
  const timer = setInterval(() => void flush().then(showProgress), PROGRESS_INTERVAL_MS).unref();
  showProgress();
  try {
    for await (const entry of entries) {
      if (since && !isModifiedSince(entry, since)) continue;
      count++;
      text += `${options.json ? toJson(entry) : asLine(entry.url)}\n`;
      if (text.length > 65_536) await flush();
    }
  } finally {
    clearInterval(timer);
    await flush();
  }
}
