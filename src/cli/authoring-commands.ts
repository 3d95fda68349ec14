import { command, SOURCE } from "./program.js";

export function addAuthoringCommands(): void {
  command("lint", "find the mistakes in a robots.txt", ["robots.txt", "https://example.com --json"])
    .argument("<source>", SOURCE)
    .option("--json", "print JSON")
    .action(async (source, options) => (await import("./lint.js")).lint(source, options));

  command("crawlers", "show which known search and AI crawlers may fetch a path", [
    "https://example.com",
    "robots.txt /articles/1",
  ])
    .argument("<source>", SOURCE)
    .argument("[path]", "by default the source URL's own, or /")
    .option("--json", "print JSON")
    .action(async (source, path, options) => (await import("./crawlers.js")).crawlers(source, path, options));
}
