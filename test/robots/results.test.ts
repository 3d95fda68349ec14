import { inspect } from "node:util";
import { expect, it } from "vitest";
import { describeExplanation, parseRobotsTxt, readExtensions } from "../../src/entries/index.js";
import { PatternList } from "../../src/robots/match/pattern-list.js";
import { openStoredRobotsTxt, toStoredRobotsTxt } from "../../src/robots/stored.js";
import { mistake } from "../support/errors.js";

const U = "User-agent: *\n";
const ADDRESS = "https://example.com/robots.txt";
const LONG_PATH = `/${"a".repeat(16_000)}`;
const COSTLY = Array.from({ length: 300 }, (_, n) => `/*${"a".repeat(n + 1)}*b`);

it("puts each verdict in words", () => {
  const rules = parseRobotsTxt(`${U}Disallow: /a\nAllow: /b`).forAgent("abot");
  expect(["/a", "/b", "/c"].map((url) => describeExplanation(rules.explain(url)))).toEqual([
    "line 2, Disallow: /a",
    "line 3, Allow: /b",
    "no rule matches",
  ]);
});

it("shows a file and an agent's rules on the console", () => {
  const robots = parseRobotsTxt(`${U}Crawl-delay: 2\nDisallow: /a\nSitemap: /map\nSitemaps-x: /no`);
  expect(inspect(robots)).toMatch(/'\*: disallow \/a'.*sitemaps: \[ '\/map' \].*truncated: false/s);
  expect(inspect(robots.forAgent("abot"))).toMatch(/group: '\*'.*crawl-delay/s);
});

it("lets a profile read its home page, and nothing else that is disallowed", () => {
  const profile = { token: "abot", alwaysReadsHomePage: true };
  const explain = (text, url) => parseRobotsTxt(text).explain(url, profile);
  expect(explain(`${U}Disallow: /`, "https://example.com/")).toEqual({ allowed: true, reason: "home-page" });
  expect(explain(`${U}Disallow: /`, "https://example.com/a").allowed).toBe(false);
  expect(explain(`${U}Allow: /`, "/").reason).toBe("rule");
});

it("takes wildcardGroup from the options first, and then from the profile", () => {
  const profile = { token: "abot", wildcardGroup: false };
  const robots = parseRobotsTxt(U);
  expect([robots.forAgent(profile).group, robots.forAgent(profile, { wildcardGroup: true }).group]).toEqual([
    undefined,
    "*",
  ]);
});

it("refuses a URL for which the rules take too much work", () => {
  const rules = parseRobotsTxt(U + COSTLY.map((pattern) => `Allow: ${pattern}\n`).join("")).forAgent("abot");
  expect([rules.explain(LONG_PATH), rules.isAllowed("/aaa")]).toEqual([
    { allowed: false, reason: "too-complex" },
    true,
  ]);
});

it("a list of patterns gives the first or the longest match, or says that it cannot tell", () => {
  const patterns = ["a", "/a", "/a/b"];
  const [first, longest] = ["first", "longest"].map((winner) => new PatternList(patterns, winner));
  expect([first.match("/a/b"), longest.match("/a/b"), first.match("/b")]).toEqual([[1], [2], [-1]]);
  expect(new PatternList(COSTLY, "first").match(LONG_PATH)).toEqual(["too-complex"]);
  expect(first.match(`/${"é".repeat(9000)}`)).toEqual(["too-complex"]);
});

it.each([
  [() => parseRobotsTxt("", { mode: "bing" }), "invalid-option", "mode must be rfc9309, google or legacy"],
  [() => parseRobotsTxt("", { url: "robots.txt" }), "invalid-option", "url must be a URL"],
  [() => parseRobotsTxt("", { maxBytes: 0 }), "invalid-option", "maxBytes"],
  [() => parseRobotsTxt("").forAgent("a", { wildcardGroup: "no" }), "invalid-option", "wildcardGroup"],
  [() => readExtensions(undefined), "invalid-argument", "robots must be what parseRobotsTxt returned"],
  [
    () => parseRobotsTxt("", { url: ADDRESS }).isAllowed("https://other.example/", "a"),
    "wrong-origin",
    "The URL must be on https://example.com",
  ],
])("names the caller's mistake (%#)", (call, code, words) => expect(call).toThrow(mistake(code, words)));

it("reads all of a file when maxBytes is Infinity, and takes no path for another site's URL", () => {
  const robots = parseRobotsTxt(`${U}Disallow: /a`, { maxBytes: Infinity, url: ADDRESS });
  expect([robots.isAllowed("/a", "abot"), parseRobotsTxt("").covers("/a")]).toEqual([false, true]);
});

it.each([
  [
    "User-agent: a\nDisallow: /a\nLicense: https://e.com/1\nDisallow: /b\nLicense: https://e.com/2",
    ["https://e.com/2"],
  ],
  [
    "User-agent: a\nLicense: https://e.com/1\nUser-agent: b\nUser-agent: c\nLicense: https://e.com/2",
    ["https://e.com/2"],
  ],
  ["User-agent: a\nAllow: /\nUser-agent: b\nAllow: /\nLicense: https://e.com/1\nUser-agent: c\nAllow: /", []],
])("takes a licence after the last rule for everyone's (%#)", (text, expected) => {
  const { licenses } = readExtensions(parseRobotsTxt(text), "otherbot");
  expect(licenses.map((license) => license.url ?? license.value ?? license)).toEqual(expected);
});

it("a stored file gives the verdicts of its bytes, for any origin, and counts the memory that it holds", () => {
  const open = (body, maxBytes = 1e6) =>
    openStoredRobotsTxt(toStoredRobotsTxt(body, maxBytes), new URL(ADDRESS), "rfc9309", "abot");
  const { robots, rules } = open(Buffer.from(`${U}Disallow: /caf\xe9\nDisallow: /`, "latin1"), 35);
  expect([robots.truncated, rules.isAllowed("https://other.example/caf%E9"), rules.isAllowed("/a")]).toEqual([
    true,
    false,
    true,
  ]);
  const held = ["#".repeat(1000), "\n".repeat(1000), "Content-Usage: train-ai=n\n".repeat(100)].map(
    (text) => open(U + text).heldBytes,
  );
  expect([held[0] > 4000, held[1] > 16_000, held[2] > 30_000]).toEqual([true, true, true]);
});

it("tells the escapes of / and : in a query from their neighbours", () => {
  const escapes = ["%2F", "%3A", "%2A", "%3F", "%4F", "%5A"];
  const blocked = (pattern) => {
    const rules = parseRobotsTxt(`${U}Disallow: /?${pattern}`).forAgent("abot");
    return escapes.filter((text) => !rules.isAllowed(`/?${text}`));
  };
  expect([blocked("/"), blocked(":"), blocked("%3F"), blocked("%2A")]).toEqual([
    ["%2F"],
    ["%3A"],
    ["%3F"],
    ["%2A"],
  ]);
  expect(parseRobotsTxt(`${U}Disallow: /?/`).isAllowed("/?%8F", "abot")).toBe(true);
});
