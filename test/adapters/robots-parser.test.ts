import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import original from "robots-parser";
import { expect, it, onTestFinished } from "vitest";
import robotsParser from "../../src/entries/robots-parser.js";
import { blocksOf } from "../support/doc-examples.js";
import { ROOT, runNode } from "../support/run.js";

const FILE = `User-agent: *
Disallow: /dir/
Allow: /dir/open
Crawl-delay: 1

User-agent: abot
Disallow: /*.pdf$
Crawl-delay: 2.5
Sitemap: https://example.com/a.xml
Sitemap: /b.xml
Sitemap: /b.xml
Host: first.example
Host: Example.COM`;

it("answers as that package does, its undefined and -1 included", () => {
  const urls = [
    "https://example.com",
    "https://EXAMPLE.com:443",
    "http://example.com",
    "https://example.com:8443",
    "https://other.example",
    "",
    "//example.com",
    "http://[",
    "mailto:",
  ].flatMap((origin) => ["/dir/a", "/dir/open", "/a.pdf", "/", "dir/a"].map((path) => origin + path));
  const seen = new Set();
  for (const address of ["https://example.com/robots.txt", "/robots.txt", ""]) {
    for (const contents of [FILE, "", undefined]) {
      const answers = (parse) => {
        const robots = parse(address, contents);
        const byAgent = [undefined, "", "*", "abot", "ABot/1.0", "other"].map((agent) => [
          robots.getCrawlDelay(agent),
          urls.map((url) => [
            url,
            robots.isAllowed(url, agent),
            robots.isDisallowed(url, agent),
            robots.isExplicitlyDisallowed(url, agent),
            robots.getMatchingLineNumber(url, agent),
          ]),
        ]);
        return [robots.getSitemaps(), robots.getPreferredHost(), byAgent];
      };
      expect(answers(robotsParser)).toEqual(answers(original));
      for (const url of urls) seen.add(robotsParser(address, contents).isAllowed(url));
    }
  }
  expect(seen).toEqual(new Set([true, false, undefined]));
});

it("is what require() gives", async () => {
  const script = `const parse = require("robots-policy/robots-parser");
    console.log(parse("/robots.txt", "User-agent: *\\nDisallow: /~a").isAllowed("/%7Ea"));`;
  expect((await runNode(["--input-type=commonjs", "-e", script])).stdout).toBe("false\n");
});

it("replaces that package inside a dependency, by the migration page's recipe", () => {
  const folder = mkdtempSync(join(tmpdir(), "overrides-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
  const onPage = (language) =>
    blocksOf(language).flatMap(({ page, code }) => (page === "docs/migrating.md" ? code : []));
  const [vendored, additions] = onPage("json");
  const files = {
    "package.json": additions,
    "vendor/robots-parser/package.json": vendored,
    "vendor/robots-parser/index.js": onPage("cjs")[0],
    "tool/package.json": JSON.stringify({
      name: "tool",
      version: "1.0.0",
      dependencies: { "robots-parser": "3.0.0" },
    }),
    "tool/index.js":
      'console.log(require("robots-parser")("/robots.txt", "User-agent: *\\nDisallow: /~a").isAllowed("/%7Ea"));',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  run("npm", "pack", "--silent", "./tool");
  run("npm", "install", "--silent", "--offline", "--no-audit", "./tool-1.0.0.tgz");
  symlinkSync(ROOT, join(folder, "node_modules/robots-policy"));
  expect(run(process.execPath, "node_modules/tool")).toBe("false\n");
});

it("has every method that the package declares", () => {
  const declared = readFileSync(join(ROOT, "node_modules/robots-parser/index.d.ts"), "utf8").match(
    /(?<=^\t)\w+/gm,
  );
  expect(Object.keys(robotsParser("", "")).sort()).toEqual(declared.sort());
});
