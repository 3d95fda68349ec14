import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { writeRobotsTxt } from "../../src/entries/authoring.js";
import { runNode } from "../support/run.js";
import { answer, startSite } from "../support/sites.js";

const U = "User-agent: *\n";
const RULES = `${U}Disallow: /cart\n\nUser-agent: GPTBot\nDisallow: /`;
const cli = (line, input = "") => runNode(["dist/cli.js", ...line.split(" ")], { input });
const folder = mkdtempSync(join(tmpdir(), "robots-policy-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const OLD = saved("old.txt", RULES);

describe("lint", () => {
  it("shows findings with their lines, and fails for an error", async () => {
    expect(await cli("lint -", `${U}Disallow: cart\n`)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /^<stdin>:2: error pattern-without-slash: .*\n {2}2 \| Disallow: cart\n<stdin>: error: 1/,
      ),
    });
  });

  it.each([
    ["", 0],
    [" --max-warnings 1", 0],
    [" --max-warnings 0", 1],
  ])("with one warning,%s exits with %i", async (option, code) => {
    const result = await cli(`lint - --json${option}`, "User-agent: GTPBot\nDisallow: /");
    expect([result.code, JSON.parse(result.stdout)]).toMatchObject([code, [{ code: "misspelt-agent" }]]);
  });

  it("names a gzipped file", async () => {
    expect(await cli("lint -", gzipSync(RULES))).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/binary-file: .*gzip/),
    });
  });

  it("fails if the site has no file", async () => {
    const site = await startSite({ "/robots.txt": answer(404) });
    expect(await cli(`lint ${site.url()}`)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("404"),
    });
  });
});

describe("crawlers", () => {
  it("groups by purpose, and can filter by it", async () => {
    const { code, stdout } = await cli("crawlers - --purpose search,ai-training", RULES);
    expect([code, stdout.match(/^[\w-]+(?=: \d+ of)|^disallowed.*/gm)]).toEqual([
      1,
      ["search", "ai-training", expect.stringMatching(/GPTBot +OpenAI .* line 5/)],
    ]);
    expect((await cli("crawlers - --purpose search", RULES)).code).toBe(0);
  });

  it("judges each crawler by its own rules", async () => {
    const rows = JSON.parse((await cli("crawlers - /cart --json", RULES)).stdout);
    expect(
      ["Googlebot", "AdsBot-Google"].map((name) => rows.find(({ token }) => token === name).allowed),
    ).toEqual([false, true]);
  });

  it("knows that a refused file keeps the oldest crawlers out", async () => {
    const site = await startSite({ "/robots.txt": answer(403) });
    const rows = JSON.parse((await cli(`crawlers ${site.url()} /a --json`)).stdout);
    expect(rows.filter(({ allowed }) => !allowed).map(({ mode }) => mode)).toEqual(["legacy", "legacy"]);
  });
});

describe("write", () => {
  it("prints what the library writes", async () => {
    const sitemap = "https://example.com/s.xml";
    expect(
      await cli(
        `write --block ai-training --disallow /cart --disallow /a --refuse training --crawl-delay 2 --sitemap ${sitemap}`,
      ),
    ).toEqual({
      code: 0,
      stderr: "",
      stdout: writeRobotsTxt({
        groups: [{ agents: ["*"], disallow: ["/cart", "/a"], crawlDelay: 2 }],
        block: ["ai-training"],
        usage: { training: "disallowed" },
        sitemaps: [sitemap],
      }),
    });
  });

  it("says when a block costs search traffic too", async () => {
    expect((await cli("write --block ai-search")).stderr).toMatch(/search crawlers: bingbot, Applebot/);
  });
});

describe("diff", () => {
  it("fails only when a URL is lost", async () => {
    expect(await cli(`diff ${OLD} -`, `# same\n${RULES}`)).toEqual({
      code: 0,
      stdout: "no change\n",
      stderr: "",
    });
    expect(await cli(`diff ${OLD} -`, `${U}Disallow: /cart`)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^For GPTBot:\n {2}now allowed +\/ /),
    });
    expect(await cli(`diff ${OLD} -`, `${U}Disallow: /\x1b\n${RULES}`)).toMatchObject({
      code: 1,
      stdout: "For *:\n  now disallowed  /%1B  line 2, Disallow: /\\u{1b}\n",
    });
  });

  it("keeps to the given agents and URLs, and looks names up", async () => {
    const after = `${RULES}\nUser-agent: Googlebot\nDisallow: /*.pdf`;
    const urls = saved("urls.txt", Buffer.from("\ufeff/a\r\n\r\n/b\r\n", "utf16le"));
    expect(await cli(`diff ${OLD} - --agent Applebot`, after)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("wildcards"),
    });
    expect((await cli(`diff ${OLD} - --agent bingbot --agent abot`, after)).code).toBe(0);
    expect(JSON.parse((await cli(`diff ${OLD} - --urls ${urls} --json`, after)).stdout)).toMatchObject({
      changes: [],
      exact: true,
    });
  });
});

it.each([
  [`lint ${OLD} --max-warnings many`, "number"],
  [`crawlers ${OLD} --purpose ai`, "ai-training"],
  [`crawlers ${saved("robots.gz", gzipSync(RULES))}`, "gzip"],
  [`diff ${OLD} ${join(folder, "robots.gz")}`, "gzip"],
  ["write --block GTPBot", "GPTBot"],
  ["write --disallow cart", "cart"],
  ["write --refuse all", "training"],
  ["write --refuse search --permit search", "both"],
  ["diff - -", "standard input"],
  [`diff ${OLD} ${OLD} --urls -`, "no URLs"],
])("%s is refused", async (line, text) => {
  expect(await cli(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(text) });
});

it("reads names between commas as several agents, where a command takes several", async () => {
  const open = saved("open.txt", `${U}Disallow: /cart`);
  const codes = [];
  for (const line of [
    `check ${OLD} /x`,
    `diff ${open} ${OLD}`,
    `sitemap ${saved("map.txt", "https://example.com/")}`,
  ])
    codes.push((await cli(`${line} --agent CCBot,GPTBot`)).code);
  expect(codes).toEqual([1, 1, 2]);
});

it("refuses to compare a site's file with itself", async () => {
  const site = await startSite();
  expect(await cli(`diff ${site.url("/robots.txt")} ${site.url("/new.txt")}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("both URLs"),
  });
});

it("prints a sitemap's URL with a joiner as the same URL", async () => {
  expect((await cli("sitemap -", "https://example.com/a\u200cb")).stdout).toBe(
    "https://example.com/a%E2%80%8Cb\n",
  );
});
