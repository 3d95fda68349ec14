#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { printable } from "../base/text.js";
import { note } from "./output.js";

const SOURCE = "a robots.txt file, a URL on the site, or - for standard input";
const AGENT = "the crawler: a token or a whole User-Agent header";

function fail(message: string): void {
  note(
    printable(
      message
        .trim()
        .replace(/^error: /, "")
        .replaceAll("\n", " "),
      1000,
    ),
  );
}

const program = new Command("robots-policy")
  .description("Find out what a site permits, and why.")
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: fail })
  .addHelpText(
    "after",
    "\nExample:\n  robots-policy check https://example.com/page --agent ExampleBot\n\nExit codes: 0 allowed or clean, 1 disallowed or errors found, 2 a wrong call or an unreadable input.",
  );

function command(name: string, description: string, examples: readonly string[]): Command {
  return program
    .command(name)
    .description(description)
    .option("--json", name === "check" ? "print one JSON object a line" : "print JSON")
    .addHelpText(
      "after",
      `\nExamples:\n${examples.map((example) => `  robots-policy ${name} ${example}`).join("\n")}`,
    );
}

// Each command is loaded when it is called, so that none pays for another's dependencies.
command("check", "give the verdict and the deciding line for each URL", [
  "https://example.com/page --agent ExampleBot",
  "robots.txt /cart /shoes --agent ExampleBot",
  "robots.txt --agent ExampleBot < urls.txt",
])
  .argument("<source>", SOURCE)
  .argument("[urls...]", "URLs or paths; with none, the source URL itself, or one a line from standard input")
  .requiredOption("--agent <name>", AGENT)
  .addOption(
    new Option("--mode <mode>", "how to read the file")
      .choices(["rfc9309", "google", "legacy"])
      .default("rfc9309"),
  )
  .action(async (source, urls, options) => (await import("./check.js")).check(source, urls, options));

command("lint", "find the mistakes in a robots.txt", ["robots.txt", "https://example.com --json"])
  .argument("<source>", SOURCE)
  .action(async (source, options) => (await import("./lint.js")).lint(source, options));

command("page", "say what a crawler may do with a page", [
  "https://example.com/page --agent ExampleBot",
  'saved.html --agent ExampleBot --header "X-Robots-Tag: noarchive"',
])
  .argument("<page>", "a URL, an HTML file, or - for standard input")
  .requiredOption("--agent <name>", AGENT)
  .option(
    "--header <line>",
    "a response header for a saved page; may be repeated",
    (line: string, all: string[] = []) => [...all, line],
  )
  .action(async (source, options) => (await import("./page.js")).page(source, options));

command("crawlers", "show which known search and AI crawlers may fetch a path", [
  "https://example.com",
  "robots.txt /articles/1",
])
  .argument("<source>", SOURCE)
  .argument("[path]", "by default the source URL's own, or /")
  .action(async (source, path, options) => (await import("./crawlers.js")).crawlers(source, path, options));

command("verify", "check that a request really came from the crawler it names", [
  "--ip 68.67.112.106 --user-agent YouBot",
])
  .requiredOption("--ip <address>", "the address that the request came from")
  .requiredOption("--user-agent <header>", "its User-Agent header")
  .action(async (options) => (await import("./verify.js")).verify(options));

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has all it wants, as with `| head`.
  if (error.code === "EPIPE") process.exit();
  fail(error.message);
  process.exit(2);
});

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) fail(error.message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
