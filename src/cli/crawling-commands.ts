import { AGENT, agents, command, modeOption, oneAgent, repeated, SOURCE } from "./program.js";

export function addCrawlingCommands(): void {
  command("check", "give the verdict and the deciding line for each URL", [
    "https://example.com/page --agent ExampleBot",
    "robots.txt /cart /shoes --agent ExampleBot",
    "robots.txt --agent ExampleBot < urls.txt",
  ])
    .argument("<source>", SOURCE)
    .argument(
      "[urls...]",
      "URLs or paths; with none, the source URL itself, or one a line from standard input",
    )
    .requiredOption("--agent <name>", `${AGENT}; may be repeated`, agents)
    .addOption(modeOption("how to read the file; by default, as a known crawler does, or else rfc9309"))
    .option("--json", "print one JSON object a line")
    .action(async (source, urls, options) => (await import("./check.js")).check(source, urls, options));

  command("page", "say what a crawler may do with a page", [
    "https://example.com/page --agent ExampleBot",
    'saved.html --agent ExampleBot --header "X-Robots-Tag: noarchive"',
  ])
    .argument("<page>", "a URL, an HTML file, or - for standard input")
    .requiredOption("--agent <name>", `${AGENT}; may be repeated`, agents)
    .option("--header <line>", "a response header for a saved page; may be repeated", repeated)
    .option("--json", "print JSON")
    .action(async (source, options) => (await import("./page.js")).page(source, options));

  command("sitemap", "list the pages of a site's sitemaps that a crawler may fetch", [
    "example.com --agent ExampleBot --since 2027-01-01",
    "sitemap.xml.gz --json",
  ])
    .argument("<source>", "a site, a sitemap's URL, a file, or - for standard input")
    .option("--agent <name>", `${AGENT}; needed for a site`, oneAgent)
    .option("--since <date>", "skip what was last modified before this")
    .option("--json", "print one JSON object a line")
    .action(async (source, options) => (await import("./sitemap.js")).sitemap(source, options));
}
