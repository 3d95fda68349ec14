import { InvalidArgumentError } from "commander";
import { agents, command, modeOption, names, repeated, SOURCE } from "./program.js";

function nonNegative(text: string): number {
  if (/^\d+(?:\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number, 0 or more.");
}

export function addAuthoringCommands(): void {
  command("lint", "find the mistakes in a robots.txt", [
    "robots.txt --max-warnings 0",
    "https://example.com --json",
  ])
    .argument("<source>", SOURCE)
    .option("--max-warnings <count>", "exit with 1 if there are more warnings than this", nonNegative)
    .option("--json", "print JSON")
    .action(async (source, options) => (await import("./lint.js")).lint(source, options));

  command("crawlers", "show which known search and AI crawlers may fetch a path", [
    "https://example.com",
    "robots.txt /articles/1 --purpose ai-training",
  ])
    .alias("audit")
    .argument("<source>", SOURCE)
    .argument("[path]", "by default the source URL's own, or /")
    .option(
      "--purpose <purpose>",
      "only crawlers with this purpose, such as search or ai-training (repeatable)",
      names,
    )
    .option("--json", "print JSON")
    .action(async (source, path, options) => (await import("./crawlers.js")).crawlers(source, path, options));

  command("write", "print a new robots.txt", [
    "--block ai-training --disallow /cart --sitemap https://example.com/sitemap.xml",
  ])
    .option("--block <purpose|crawler>", "keep these crawlers out of the whole site (repeatable)", names)
    .option("--disallow <path>", "close a path to every crawler (repeatable)", repeated)
    .option("--allow <path>", "make an exception within a closed path (repeatable)", repeated)
    .option("--crawl-delay <seconds>", "ask every crawler to wait between requests", nonNegative)
    .option("--refuse <use>", "refuse a use of the content: training, ai-input or search (repeatable)", names)
    .option("--permit <use>", "permit one of those uses (repeatable)", names)
    .option("--sitemap <url>", "list a sitemap (repeatable)", repeated)
    .option("--json", "print the text as a JSON string")
    .action(async (options) => (await import("./write.js")).writeFile(options));

  command("diff", "show whose access changes between two robots.txt files", [
    "old.txt new.txt",
    "https://example.com robots.txt --agent Googlebot --urls important.txt",
  ])
    .argument("<old>", SOURCE)
    .argument("<new>", "the same, for the new file")
    .option("--agent <name>", "compare only this crawler (repeatable)", agents)
    .option("--urls <file>", "compare only these URLs or paths, one a line; - for standard input")
    .addOption(modeOption("how to read the files; by default, as each crawler does"))
    .option("--json", "print JSON")
    .action(async (old, now, options) => (await import("./diff.js")).diff(old, now, options));
}
