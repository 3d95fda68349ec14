import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import * as esm from "robots-policy";
import { generateFile, generatePage, generateUrls, randomSource } from "./corpus.js";
import { figure, race, table } from "./measure.js";

const ROOT = join(import.meta.dirname, "../..");
const AGENT = "YouBot";
const HEADER =
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; YouBot/1.0; +https://docs.you.com/youbot)";
const SIZES = [4, 40, 400];

/** Files from a seed that no other suite uses. */
function makeSites(rules) {
  const random = randomSource(rules);
  return Array.from({ length: 50 }, () => {
    const text = Buffer.from(generateFile(random, rules)).toString();
    const urls = generateUrls(random, text);
    const html = Buffer.from(generatePage(random, rules * 10)).toString();
    return {
      text,
      urls,
      html,
      bytes: Buffer.from(text),
      utf16: Buffer.from(`\ufeff${text}`, "utf16le"),
      crlf: Buffer.from(text.replaceAll("\n", "\r\n")).toString(),
      objects: urls.map((url) => new URL(url)),
      paths: JSON.parse(JSON.stringify(urls.map((url) => url.slice("https://example.com".length)))),
      escaped: JSON.parse(JSON.stringify(urls.map((url) => `${url}%C3%A9`))),
      tags: Array.from({ length: rules }, (_, n) => ({
        name: n ? `og:${n}` : "robots",
        content: "index, follow",
      })),
      header: Array(rules / 4).fill("otherbot: noindex, youbot: max-snippet: 20"),
    };
  });
}

function crawl(
  library,
  { body = "text", urls = "urls", options, ask = (rules, url) => rules.isAllowed(url) } = {},
) {
  return (site) => {
    const robots = library.parseRobotsTxt(site[body], options);
    const rules = robots.forAgent(AGENT);
    for (const url of site[urls]) ask(rules, url, robots);
  };
}

function jobs(cjs, bundle) {
  const url = "https://example.com/robots.txt";
  const perInterface = (name, make) => ({
    [name]: make(esm),
    [`${name}, CommonJS`]: make(cjs),
    [`${name}, browser bundle`]: make(bundle),
  });
  return {
    ...perInterface("Parse and 100 checks", crawl),
    "… `google` mode": crawl(esm, { options: { mode: "google" } }),
    "… `legacy` mode": crawl(esm, { options: { mode: "legacy" } }),
    "… the `url` option": crawl(esm, { options: { url } }),
    "… bytes": crawl(esm, { body: "bytes" }),
    "… UTF-16 bytes": crawl(esm, { body: "utf16" }),
    "… CRLF": crawl(esm, { body: "crlf" }),
    "… `URL` objects": crawl(esm, { urls: "objects" }),
    "… paths": crawl(esm, { urls: "paths" }),
    "… an escape in every URL": crawl(esm, { urls: "escaped" }),
    "… `explain`": crawl(esm, { ask: (rules, one) => rules.explain(one) }),
    "… the shorthand, with a whole header": crawl(esm, {
      ask: (_, one, robots) => robots.isAllowed(one, HEADER),
    }),
    "… `covers`": crawl(esm, { options: { url }, ask: (_, one, robots) => robots.covers(one) }),
    "… `decide`": crawl(esm, { ask: (rules, one) => esm.decide({ url: one, agent: AGENT, robots: rules }) }),
    "Parse and `groups`": ({ text }) => esm.parseRobotsTxt(text).groups,
    "Parse and `sitemaps`": ({ text }) => esm.parseRobotsTxt(text).sitemaps,
    "Parse and `readExtensions`": ({ text }) => esm.readExtensions(esm.parseRobotsTxt(text)),
    ...perInterface(
      "`lintRobotsTxt`",
      (library) =>
        ({ text }) =>
          library.lintRobotsTxt(text),
    ),
    ...perInterface(
      "`parseMetaRobots`",
      (library) =>
        ({ html }) =>
          library.parseMetaRobots(html, AGENT),
    ),
    "`parseMetaTags`": ({ tags }) => esm.parseMetaTags(tags, AGENT),
    "`parseXRobotsTag`": ({ header }) => esm.parseXRobotsTag(header, AGENT),
    "`productToken`": () => esm.productToken(HEADER),
    "`isFollowable`": () => esm.isFollowable("noopener noreferrer ugc"),
  };
}

function freshProcesses(folder) {
  const file = join(folder, "robots.txt");
  writeFileSync(file, makeSites(40)[0].text);
  const use = `.parseRobotsTxt(require("fs").readFileSync(${JSON.stringify(file)})).isAllowed("/", "a")`;
  const node =
    (...args) =>
    () =>
      execFileSync(process.execPath, args, { cwd: ROOT });
  const times = race({
    "Empty Node process": node("-e", "0"),
    "`import` of the root entry": node("-e", 'import("robots-policy")'),
    "`require` of the root entry": node("-e", 'require("robots-policy")'),
    "`import`, parse and check": node("-e", `import("robots-policy").then((library) => library${use})`),
    "`require`, parse and check": node("-e", `require("robots-policy")${use}`),
    "`robots-policy check`": node("dist/cli.js", "check", file, "/", "--agent", "a"),
    "`robots-policy lint`": node("dist/cli.js", "lint", file),
    "`robots-policy page`": node("dist/cli.js", "page", file, "--agent", "a"),
    "`robots-policy crawlers`": node("dist/cli.js", "crawlers", "examples/robots.txt"),
    "`robots-policy verify`": node(
      "dist/cli.js",
      "verify",
      "--ip",
      "68.67.112.106",
      "--user-agent",
      "YouBot",
    ),
  });
  const [empty] = Object.values(times);
  table(
    "Fresh processes",
    ["Run", "Time", "Against an empty one"],
    Object.entries(times).map(([name, ms]) => [name, `${figure(ms)} ms`, `${figure(ms / empty)}x`]),
  );
}

export default async function run() {
  const folder = mkdtempSync(join(tmpdir(), "robots-policy-"));
  const outfile = join(folder, "bundle.mjs");
  buildSync({
    stdin: { contents: 'export * from "robots-policy"', resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: "esm",
    outfile,
    logLevel: "error",
  });
  const all = jobs(createRequire(import.meta.url)("robots-policy"), await import(pathToFileURL(outfile)));
  const columns = SIZES.map(makeSites).map((sites) =>
    race(Object.fromEntries(Object.entries(all).map(([name, job]) => [name, () => sites.map(job)])), 2),
  );
  table(
    "Every function of the root entry, in µs a file",
    ["Work", ...SIZES.map((rules) => `${rules} rules`)],
    Object.keys(all).map((name) => [name, ...columns.map((times) => figure(times[name] * 20))]),
  );
  freshProcesses(folder);
  rmSync(folder, { recursive: true });
}
