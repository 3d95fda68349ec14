import * as fc from "fast-check";
import { expect, it } from "vitest";
import { diffRobotsTxt } from "../../src/entries/authoring.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { joined, MODES, messyFile, render } from "../support/arbitraries.js";
import { mistake } from "../support/errors.js";
import { fill } from "../support/hostile.js";

const U = "User-agent: *\n";
const brief = (...args) =>
  diffRobotsTxt(...args).changes.map(
    ({ agent, url, after }) => `${agent} ${after ? "gains" : "loses"} ${url}`,
  );

it("names the URL, and the rule in each file", () => {
  expect(diffRobotsTxt(`${U}Disallow: /a`, `${U}Disallow: /a\nAllow: /a/b`)).toEqual({
    changes: [
      {
        agent: "*",
        url: "/a/b",
        before: false,
        after: true,
        reason: "rule",
        rule: { type: "allow", pattern: "/a/b", line: 3 },
        previousRule: { type: "disallow", pattern: "/a", line: 2 },
      },
    ],
    exact: true,
    complete: true,
    records: [],
  });
});

it("sees no change in order, comments, spelling or encoding", () => {
  const before = `${U}Disallow: /*.pdf\nAllow: /é\nCrawl-delay: 2\nContent-Signal: search=yes, ai-train=no\nSitemap: https://example.com/s`;
  const after =
    "\ufeffSitemap: https://example.com/s\r\n# ours\r\nuser-agent: *\r\nContent-Usage: train-ai=n, search=y\r\nallow: /%c3%a9\r\ncrawl-delay: 2.0\r\ndisallow: /*.pdf";
  expect(diffRobotsTxt(before, Buffer.from(after, "utf16le"))).toEqual({
    changes: [],
    exact: true,
    complete: true,
    records: [],
  });
});

it.each([
  [
    `${U}Disallow: /a`,
    `${U}Disallow: /a\nUser-agent: ABot/1.0\nDisallow: /b`,
    ["ABot loses /b", "ABot gains /a"],
  ],
  [`${U}Disallow: /a$`, `${U}Disallow: /a`, ["* loses /ax"]],
  [U, `${U}Disallow: /robots.txt`, ["* loses /robots.txtx"]],
  [U, `${U}Disallow: //a`, ["* loses https://example.com//a"]],
  [U, `${U}Disallow: /a/%`, ["* loses /a/%20"]],
  [`${U}Disallow: /*.pdf$\nAllow: /public/`, `${U}Disallow: /*.pdf$`, ["* loses /public/x.pdf"]],
  [U, `${U}Disallow:\nUser-agent: __usage_ai-training\nDisallow: /`, []],
])("finds what changes from %j to %j", (before, after, expected) => {
  expect(brief(before, after)).toEqual(expected);
});

it("tries a percent sign that ends an anchored pattern as it stands", () => {
  expect(brief(`${U}Disallow: /5%$`, "", { mode: "google" })).toEqual(["* gains /5%"]);
});

it("says that it may miss a change among wildcards, unless it is given the URLs", () => {
  const after = `${U}Disallow: /*.pdf\nDisallow: /b`;
  expect(diffRobotsTxt(U, after).exact).toBe(false);
  expect(diffRobotsTxt(U, after, { urls: ["/a", new URL("https://example.com/a.pdf")] })).toMatchObject({
    changes: [{ url: "https://example.com/a.pdf" }],
    exact: true,
  });
});

it("follows a profile's fallbacks and mode", () => {
  const after = "User-agent: Googlebot\nDisallowed: /a";
  expect(brief("", after)).toEqual([]);
  expect(brief("", after, { profiles: true })).toEqual(["Googlebot loses /a"]);
  expect(brief("", after, { profiles: true, mode: "rfc9309" })).toEqual([]);
  expect(brief("", after, { agents: [crawlers["Googlebot-Image"]] })).toEqual(["Googlebot-Image loses /a"]);
  expect(brief("", `${U}Disallow: /`, { agents: [crawlers["AdsBot-Google"], ["abot", "bbot"]] })).toEqual([
    "abot loses /",
  ]);
});

it("knows that one crawler always fetches the home page", () => {
  const agents = ["abot", crawlers["YahooSeeker/M1A1-R2D2"]];
  expect(brief("", `${U}Disallow: /`, { agents, mode: "legacy" })).toEqual([
    "abot loses /",
    "YahooSeeker/M1A1-R2D2 loses /x",
  ]);
});

it("lists changed delays, usage and sitemaps", () => {
  const before = `${U}Crawl-delay: 1\nContent-Signal: /a/ search=no\nDisallow:\nSitemap: https://example.com/1`;
  const after = `${U}Disallow:\nUser-agent: __usage_ai-training\nDisallow: /\nSitemap: https://example.com/2`;
  expect(diffRobotsTxt(before, after).records).toEqual([
    { kind: "crawl-delay", agent: "*", before: 1, after: undefined },
    { kind: "usage", agent: "*", url: "/", use: "training", before: undefined, after: "disallowed" },
    { kind: "usage", agent: "*", url: "/a/", use: "search", before: "disallowed", after: undefined },
    { kind: "sitemap", url: "https://example.com/1", before: true, after: false },
    { kind: "sitemap", url: "https://example.com/2", before: false, after: true },
  ]);
});

it.each([
  [{ urls: ["example.com/a"] }, "example.com/a"],
  [{ urls: "/a" }, "list"],
  [{ agents: "abot" }, "list"],
  [{ agent: ["abot"] }, '"agents"'],
  [{ mode: "x" }, '"x"'],
])("refuses %j", (options, text) => {
  expect(() => diffRobotsTxt("", "", options)).toThrow(mistake("invalid-option", text));
});

it("gives each of many agents an example, without listing every rule for each", () => {
  const agents = fill(20_000, (n) => `User-agent: b${n}`);
  const { changes, exact } = diffRobotsTxt(
    agents,
    fill(60_000, (n) => `Disallow: /${n}/`, agents),
  );
  expect([new Set(changes.map(({ agent }) => agent)).size, exact]).toEqual([
    agents.split("\n").length - 1,
    true,
  ]);
  expect(changes.length).toBeLessThan(30_000);
});

it("compares many new groups with a large one, and names the line of each", () => {
  const before = fill(120_000, (n) => `Disallow: /section/${n}/`);
  const { changes, exact } = diffRobotsTxt(
    before,
    before + fill(12_000, (n) => `User-agent: b${n}\nDisallow: /`, ""),
  );
  expect(exact).toBe(true);
  expect(changes.length).toBeGreaterThan(300);
  expect(new Set(changes.map(({ rule }) => rule.line)).size).toBe(changes.length);
});

it("says when it gives up", () => {
  const before = fill(300_000, (n) => `Disallow: /${(n + 2 ** 17).toString(2).replace(/./g, "*$&")}`);
  expect(diffRobotsTxt(before, `${before}Disallow: /*1`)).toMatchObject({ exact: false, complete: false });
});

const LETTERS = ["a", "x", "/", "?", "."];
const extend = (paths) => paths.flatMap((path) => [...LETTERS, "z"].map((letter) => path + letter));
const ALL_URLS = [0, 1, 2, 3]
  .reduce((paths) => ["/", ...extend(paths)], ["/"])
  .map((path) => `https://example.com${path}`);

/** A file and an edit of it. */
function edits(units) {
  const value = fc
    .tuple(joined(units, 3), fc.constantFrom("", "", "$"))
    .map(([body, end]) => `/${body}${end}`);
  const rule = fc.record({ key: fc.constantFrom("Allow", "Disallow"), value });
  const agent = fc.record({ key: fc.constant("User-agent"), value: fc.constantFrom("*", "abot", "bbot") });
  return fc
    .array(fc.tuple(fc.oneof({ weight: 5, arbitrary: rule }, agent), fc.nat(4)), {
      maxLength: 10,
      size: "max",
    })
    .map((lines) =>
      [0, 1].map(
        (side) => U + render(lines.filter(([, missingIn]) => missingIn !== side).map(([line]) => line)),
      ),
    );
}

/** The agents that lose or gain a URL, by trying every short URL and by the differ. */
function directions([before, after], mode) {
  const agents = ["*", "abot", "bbot"];
  const [old, now] = [before, after].map((text) => parseRobotsTxt(text, { mode }));
  const tried = agents.flatMap((agent) =>
    ALL_URLS.filter((url) => old.isAllowed(url, agent) !== now.isAllowed(url, agent)).map(
      (url) => `${agent} ${now.isAllowed(url, agent)}`,
    ),
  );
  const { changes, exact } = diffRobotsTxt(before, after, { mode, agents });
  return {
    tried: new Set(tried),
    found: new Set(changes.map(({ agent, after }) => `${agent} ${after}`)),
    exact,
  };
}

it("without wildcards, finds exactly what brute force finds", async () => {
  let changed = 0;
  await fc.assert(
    fc.property(edits(LETTERS), fc.constantFrom("rfc9309", "google"), (files, mode) => {
      const { tried, found, exact } = directions(files, mode);
      changed += tried.size;
      expect([found, exact]).toEqual([tried, true]);
    }),
  );
  expect(changed).toBeGreaterThan(300);
});

it("in legacy mode, misses nothing that brute force finds", async () => {
  await fc.assert(
    fc.property(edits([...LETTERS, "*"]), (files) => {
      const { tried, found, exact } = directions(files, "legacy");
      expect([[...tried.difference(found)], exact]).toEqual([[], true]);
    }),
    { numRuns: 300 },
  );
});

it("with wildcards, finds nearly all that brute force finds", async () => {
  const results = (await fc.sample(edits([...LETTERS, "*", "*"]), 400)).map((files) =>
    directions(files, "rfc9309"),
  );
  const total = results.reduce((sum, { tried }) => sum + tried.size, 0);
  const missed = results.filter(({ tried, found }) => !tried.isSubsetOf(found));
  expect(missed.filter(({ exact }) => exact)).toEqual([]);
  expect(missed.length / total).toBeLessThan(0.01);
});

it("reports only what the matcher confirms, on any files", async () => {
  await fc.assert(
    fc.property(messyFile, messyFile, fc.constantFrom(...MODES), (before, after, mode) => {
      for (const { agent, url, ...change } of diffRobotsTxt(before, after, { mode }).changes) {
        const [old, now] = [before, after].map((text) => parseRobotsTxt(text, { mode }).explain(url, agent));
        expect(change).toEqual({
          before: old.allowed,
          after: !old.allowed,
          reason: now.reason,
          rule: now.rule,
          previousRule: old.rule,
        });
      }
    }),
  );
});
