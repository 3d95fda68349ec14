import { fstatSync } from "node:fs";
import { printable } from "../base/text.js";
import { MAX_URL_LENGTH, parseUrl } from "../base/url.js";
import {
  type AgentRules,
  describeExplanation,
  type Explanation,
  type Mode,
  type RobotsTxt,
} from "../entries/index.js";
import { lookUpAgent } from "./agents.js";
import { asUrl, type RobotsInput, readRobots } from "./input.js";
import { note, paint, toJson, UsageError, verdictWord, write } from "./output.js";
import { parseWithNotes } from "./robots-file.js";
import { readUrlList } from "./url-list.js";

interface CheckOptions {
  agent: string[];
  mode?: Mode;
  json?: boolean;
}

/** One agent's rules, and what stands before and after the URL on a line of output, for each deciding line. */
interface Checker {
  /** Shown only when there are several. */
  readonly name: string | undefined;
  readonly rules: AgentRules;
  readonly frames: Map<number | string, readonly [before: string, after: string]>;
}

function frame(
  explanation: Explanation,
  agent: string | undefined,
  json: boolean,
): readonly [string, string] {
  if (json) return ['{"url":"', `",${toJson({ agent, ...explanation }).slice(1)}\n`];
  const before = `${verdictWord(explanation.allowed)}  ${agent === undefined ? "" : `${printable(agent)}  `}`;
  return [before, `  ${paint("dim", describeExplanation(explanation))}\n`];
}

async function createCheckers(
  source: string,
  { agent: names, mode: chosen }: CheckOptions,
): Promise<Checker[]> {
  const checkers: Checker[] = [];
  const readings = new Map<Mode, RobotsTxt>();
  let input: RobotsInput | undefined;
  for (const name of names) {
    // A site may serve each crawler another file.
    if (!input || input.url) {
      input = await readRobots(source, name);
      readings.clear();
    }
    const { agent, mode } = lookUpAgent(name, chosen);
    const robots = readings.getOrInsertComputed(mode, () => parseWithNotes(input as RobotsInput, mode));
    checkers.push({
      name: names.length > 1 ? name : undefined,
      rules: robots.forAgent(agent),
      frames: new Map(),
    });
  }
  return checkers;
}

/** Returns a function to call with each URL. It says once if they are not all of one site. */
function watchOrigins(): (url: string) => void {
  let first: string | undefined;
  let isTold = false;
  return (url) => {
    if (isTold || url[0] === "/" || (first && url[first.length] === "/" && url.startsWith(first))) return;
    const origin = parseUrl(url)?.origin;
    first ??= origin;
    isTold = origin !== undefined && origin !== first;
    if (isTold)
      note(
        `the URLs are of several sites (${first}, ${origin}); this one file judges them all, though each host has its own`,
      );
  };
}

export async function check(source: string, given: string[], options: CheckOptions): Promise<void> {
  const address = asUrl(source);
  const isPage = address !== undefined && address.pathname !== "/robots.txt";
  const urls = given.length === 0 && isPage ? [source] : given;
  if (urls.length === 0 && (source === "-" || process.stdin.isTTY))
    throw new UsageError("name the URLs or paths to check");
  const slip = given.find((url) => !/^(?:\/|[a-z][\w+.-]*:)/i.test(url));
  if (slip !== undefined)
    throw new UsageError(`a URL must start with "https://", and a path with "/", got ${slip}`);
  const checkers = await createCheckers(source, options);
  if (given.length > 0 && isPage && address.pathname !== "/")
    note(`${printable(source)} only names the site; repeat it to check it too`);
  if (urls !== given && (fstatSync(0).isFIFO() || fstatSync(0).isFile()))
    note(`checking this URL alone; to check those on standard input, name ${address?.origin}/robots.txt`);

  const { json = false } = options;
  // A site's own file refuses another site's URLs.
  const watchOrigin = address ? undefined : watchOrigins();
  for await (const { urls: batch, isPlain } of urls.length > 0 ? [{ urls, isPlain: false }] : readUrlList()) {
    let text = "";
    try {
      for (const line of batch) {
        const url = isPlain ? line : line.trim();
        if (!url && urls.length === 0) continue;
        watchOrigin?.(url);
        const shown = isPlain ? url : json ? toJson(url).slice(1, -1) : printable(url, MAX_URL_LENGTH);
        for (const { name, rules, frames } of checkers) {
          const explanation = rules.explain(url);
          const key = explanation.rule?.line ?? explanation.reason;
          let parts = frames.get(key);
          if (!parts) {
            parts = frame(explanation, name, json);
            frames.set(key, parts);
            if (!explanation.allowed) process.exitCode = 1;
          }
          text += parts[0] + shown + parts[1];
        }
      }
    } finally {
      await write(text);
    }
  }
  if (checkers[0]?.frames.size === 0)
    throw new UsageError("no URLs to check: name them, or send them on standard input");
}
