import { invalidArgument, invalidOption } from "../base/errors.js";
import { knownOptions } from "../base/options.js";
import { printable } from "../base/text.js";
import { parseUrl } from "../base/url.js";
import { Findings, type FormatReader } from "./findings.js";
import { oneByOne } from "./one-by-one.js";
import { Problems, UnreadableSitemap } from "./problems.js";
import { isResponse, textOf } from "./source.js";
import { createTextListReader } from "./text-list.js";
import type { ReadSitemapOptions, SitemapEntry, SitemapSource } from "./types.js";
import { createXmlReader } from "./xml.js";

/** The format is told from this many characters, after any blanks. */
const HEAD_LENGTH = 1024;

function readerFor(text: string, findings: Findings): FormatReader {
  const head = text.slice(0, HEAD_LENGTH);
  if (/^https?:\/\//i.test(head)) return createTextListReader(findings);
  if (/<[a-z?!]/i.test(head.replace(/^#.*/gm, ""))) return createXmlReader(findings);
  // A list may have a title or a comment above it.
  if (/^\s*https?:\/\//im.test(head)) return createTextListReader(findings);
  const found = head ? `starts with "${printable(head, 40)}"` : "is empty";
  throw new UnreadableSitemap(
    "not-a-sitemap",
    `the file is neither XML nor a list of URLs in UTF-8: it ${found}`,
  );
}

/** Reads the text into `findings`, and yields after each piece. */
async function* readPieces(pieces: AsyncIterable<string>, findings: Findings): AsyncGenerator<void> {
  let head = "";
  let reader: FormatReader | undefined;
  const start = (): FormatReader => {
    reader = readerFor(head, findings);
    reader.write(head);
    return reader;
  };
  try {
    for await (const piece of pieces) {
      if (reader) reader.write(piece);
      else {
        head = (head + piece).trimStart();
        if (head.length >= HEAD_LENGTH) start();
      }
      yield;
    }
  } catch (error) {
    // Even a short start may hold whole entries.
    if (!reader && head.length < HEAD_LENGTH && /^https?:\/\/|<[a-z?!]/i.test(head)) start();
    throw error;
  }
  (reader ?? start()).end();
}

/** One file's entries, a few hundred at a time. Its faults go to `problems`. */
export async function* readEntries(
  pieces: AsyncIterable<string>,
  url: string | undefined,
  problems: Problems,
): AsyncGenerator<SitemapEntry[]> {
  const findings = new Findings(url);
  const handOver = (): SitemapEntry[] => {
    for (const [code, message, isLoss] of findings.problems.splice(0))
      problems.report(code, message, url, isLoss);
    return findings.entries.splice(0);
  };
  let fault: UnreadableSitemap | undefined;
  try {
    for await (const _ of readPieces(pieces, findings)) yield handOver();
  } catch (error) {
    if (!(error instanceof UnreadableSitemap)) throw error;
    fault = error;
  }
  yield handOver();
  if (fault) problems.report(fault.code, fault.message, url);
}

/**
 * Reads a sitemap, a sitemap index, a list of URLs or a feed, gzipped or not, in flat memory.
 * @example for await (const { url, lastmod } of readSitemap(await fetch(address))) console.log(url, lastmod);
 */
export function readSitemap(
  source: SitemapSource,
  options?: ReadSitemapOptions | null,
): AsyncIterableIterator<SitemapEntry> {
  const { url = (isResponse(source) && source.url) || undefined, onProblem } = knownOptions(options, [
    "url",
    "onProblem",
  ]);
  const address = url === undefined ? url : (parseUrl(url) ?? invalidOption("url", "a URL", url)).href;
  if (typeof source === "string" && /^https?:\/\/\S+\.(?:xml|gz)$/.test(source))
    invalidArgument("The sitemap", "its content, not its address (client.sitemap fetches one)", source);
  const problems = new Problems(onProblem);
  const pieces = textOf(source);
  async function* batches(): AsyncGenerator<SitemapEntry[]> {
    yield* readEntries(pieces, address, problems);
    problems.throwIfUnheard();
  }
  return oneByOne(batches());
}
