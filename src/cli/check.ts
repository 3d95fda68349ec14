import { fstatSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { printable } from "../base/text.js";
import { MAX_URL_LENGTH } from "../base/url.js";
import { describeExplanation } from "../robots/describe.js";
import type { Mode } from "../robots/syntax/modes.js";
import type { Explanation } from "../robots/types.js";
import { asUrl, readRobots } from "./input.js";
import { note, paint, toJson, UsageError, verdictWord, write } from "./output.js";
import { parseWithNotes } from "./robots-file.js";

interface Batch {
  readonly urls: readonly string[];
  /** No URL in it needs trimming or escaping. */
  readonly plain: boolean;
}

async function* batchesFromStdin(): AsyncGenerator<Batch> {
  let rest = "";
  let decoder: TextDecoder | undefined;
  for await (const chunk of process.stdin) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const text = rest + decoder.decode(chunk, { stream: true });
    const urls = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    // An endless line is too long whatever follows, so it need not be kept.
    rest = (urls.pop() as string).slice(0, 2 * MAX_URL_LENGTH);
    yield { urls, plain: /^[!#-[\]-~\r\n]*$/.test(text) };
  }
  yield { urls: [rest + (decoder?.decode() ?? "")], plain: false };
}

/** What stands before and after the URL on its line. */
function frame(explanation: Explanation, json: boolean): readonly [string, string] {
  if (json) return ['{"url":"', `",${toJson(explanation).slice(1)}\n`];
  return [`${verdictWord(explanation.allowed)}  `, `  ${paint("dim", describeExplanation(explanation))}\n`];
}

export async function check(
  source: string,
  given: string[],
  options: { agent: string; mode: Mode; json?: boolean },
): Promise<void> {
  const { agent, mode, json = false } = options;
  const isPage = (asUrl(source)?.pathname ?? "/robots.txt") !== "/robots.txt";
  const urls = given.length === 0 && isPage ? [source] : given;
  if (urls.length === 0 && (source === "-" || process.stdin.isTTY))
    throw new UsageError("name the URLs or paths to check");
  const slip = given.find((url) => !/^(?:\/|[a-z][\w+.-]*:)/i.test(url));
  if (slip !== undefined)
    throw new UsageError(`a URL must start with "https://", and a path with "/", got ${slip}`);
  const input = await readRobots(source, agent);
  const rules = parseWithNotes(input, mode).forAgent(agent);
  if (given.length > 0 && (asUrl(source)?.pathname ?? "/") !== "/" && isPage)
    note(`${printable(source)} only names the site; repeat it to check it too`);
  if (urls !== given && (fstatSync(0).isFIFO() || fstatSync(0).isFile())) {
    note(`checking this URL alone; to check those on standard input, name ${input.name}`);
  }

  const frames = new Map<number | string, readonly [string, string]>();
  for await (const { urls: batch, plain } of urls.length > 0
    ? [{ urls, plain: false }]
    : batchesFromStdin()) {
    let text = "";
    try {
      for (const line of batch) {
        const url = plain ? line : line.trim();
        if (!url && urls.length === 0) continue;
        const explanation = rules.explain(url);
        const key = explanation.rule?.line ?? explanation.reason;
        let parts = frames.get(key);
        if (!parts) {
          parts = frame(explanation, json);
          frames.set(key, parts);
          if (!explanation.allowed) process.exitCode = 1;
        }
        text +=
          parts[0] +
          (plain ? url : json ? toJson(url).slice(1, -1) : printable(url, MAX_URL_LENGTH)) +
          parts[1];
      }
    } finally {
      await write(text);
    }
  }
  if (frames.size === 0) throw new UsageError("no URLs to check: name them, or send them on standard input");
}
