import * as fc from "fast-check";
import { expect, it } from "vitest";
import { auditRobotsTxt, lintWithCrawlers } from "../../src/entries/authoring.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { decide, lintRobotsTxt, parseRobotsTxt } from "../../src/entries/index.js";
import { render, rule, url } from "../support/arbitraries.js";
import { mistake } from "../support/errors.js";

const FILE =
  "User-agent: *\nDisallow: /cart\nCrawl-delay: 2\nContent-Signal: ai-train=no\n\nUser-agent: Googlebot\nDisallow: /";
const rowOf = (token, options) =>
  auditRobotsTxt(FILE, options).find(({ crawler }) => crawler.token === token);

it("judges each crawler by its own profile", () => {
  expect(rowOf("Applebot")).toMatchObject({ allowed: false, group: "googlebot", rule: { line: 7 } });
  expect(rowOf("AdsBot-Google", { path: "/cart" })).toMatchObject({
    allowed: true,
    reason: "no-matching-group",
  });
  expect(rowOf("GPTBot", { path: new URL("https://example.com/a") })).toEqual({
    crawler: crawlers.GPTBot,
    allowed: true,
    reason: "no-matching-rule",
    group: "*",
    crawlDelay: 2,
    usage: { training: "disallowed" },
  });
});

it.each(["/", "/cart"])("gives the usage that decide gives for %s", (path) => {
  const body =
    "User-agent: *\nDisallow: /$\nContent-Signal: search=yes, ai-train=no\nUser-agent: Yandex\nUser-agent: YahooSeeker/M1A1-R2D2\nDisallow: /\nContent-Signal: search=yes";
  for (const { crawler, usage } of auditRobotsTxt(body, { path }))
    expect(usage).toEqual(
      decide({ url: path, agent: crawler, robots: parseRobotsTxt(body, { mode: crawler.mode }) }).usage,
    );
});

it("filters by purpose", () => {
  expect(
    ["CCBot", "GPTBot", "Googlebot"].map((token) => Boolean(rowOf(token, { purposes: ["ai-training"] }))),
  ).toEqual([true, true, false]);
});

it.each([
  [{ path: "cart" }, "cart"],
  [{ purposes: ["ai"] }, "ai-training"],
  [{ purposes: "search" }, "list"],
  [{ url: "/" }, "url"],
])("refuses %j", (options, text) => {
  expect(() => auditRobotsTxt(FILE, options)).toThrow(mistake("invalid-option", text));
});

it("gives every crawler the parser's verdict", async () => {
  const agent = fc.constantFrom(
    "*",
    "Googlebot",
    "Googlebot-Image",
    "msnbot",
    "Yandex",
    "Yahoo! Slurp",
    "AI2Bot",
  );
  const line = fc.oneof(rule, rule, fc.record({ key: fc.constant("User-agent"), value: agent }));
  await fc.assert(
    fc.property(fc.array(line), url, (lines, path) => {
      const body = render(lines);
      expect(auditRobotsTxt(body, { path })).toMatchObject(
        Object.values(crawlers).map((crawler) =>
          parseRobotsTxt(body, { mode: crawler.mode }).forAgent(crawler).explain(path),
        ),
      );
    }),
    { numRuns: 200 },
  );
});

it.each([
  ["GTPBot", "GPTBot"],
  ["GPT-Bot", "GPTBot"],
  ["Gooblebot", "Googlebot"],
  ["claudbot", "ClaudeBot"],
])("warns that %s may be %s", (name, token) => {
  expect(lintWithCrawlers(`User-agent: ${name}\nDisallow: /`)).toEqual([
    {
      code: "misspelt-agent",
      severity: "warning",
      line: 1,
      message: expect.stringContaining(`mean "${token}"`),
      fix: `User-agent: ${token}`,
    },
  ]);
});

it.each(["gptbot", "HotBot", "DocBot", "Roverbot", "AIBOT", "SemrushBot-SA", "ExampleBot", "Yandex"])(
  "adds nothing for %s",
  (name) => {
    const body = `User-agent: ${name}\nDisallow: a`;
    expect(lintWithCrawlers(body)).toEqual(lintRobotsTxt(body));
  },
);
