import { describe, expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { generateUrls, randomSource } from "../bench/corpus.js";
import { naiveDecode, naiveExplain } from "../support/naive-robots.js";
import { hasData, listData, readCases, readData } from "../support/outside-data.js";

// docs/matching.md has this table. A case that stops departing fails the test too.
const DEPARTURES = {
  "a broken BOM is not skipped": ["BOM-characters#1 /AnyValue foo", "BOM-characters#2 /AnyValue foo"],
  "a stray BOM is a blank": ["BOM-characters#4 /AnyValue foo"],
  "an empty URL is invalid, and an empty agent throws": [
    "empty-string#0  FooBot",
    "empty-string#0  ",
    "empty-string#1  ",
  ],
  "index.html is not its directory": ["index-page#0 /allowed-slash/ foobot"],
  "URL and pattern are compared in normal form (§2.2.2)": [
    "non-ascii-paths#1 /foo/bar/ツ FooBot",
    "non-ascii-paths#2 /foo/bar/ツ FooBot",
    "non-ascii-paths#3 /foo/bar/baz FooBot",
  ],
  "the caller's agent is cut to its token": ["user-agent-name#0 /x/y Foo Bar"],
  "/robots.txt is always allowed (§2.2.2)": [
    "327748#0 /robots.txt asdfbot",
    "369883#0 /robots.txt BarBot",
    "369883#0 /robots.txt AB",
    "860237#0 /robots.txt XYZ",
  ],
  "a name may hold digits": ["369883#0 /foo/bar AB42bot", "369883#0 / AB42bot", "369883#0 / AB"],
};

describe.runIf(hasData("google-conformance.json"))("Google's conformance suite", () => {
  const checks = readCases("google-conformance.json").flatMap(({ id, robotsBase64, checks }) =>
    checks.map((check) => ({ ...check, id, body: Buffer.from(robotsBase64, "base64") })),
  );
  const failures = (mode) =>
    checks
      .filter(({ body, url, agent, allowed }) => {
        if (agent === "" && mode !== "google") {
          expect(() => parseRobotsTxt(body, { mode }).forAgent(agent)).toThrow("agent");
          return true;
        }
        return parseRobotsTxt(body, { mode }).isAllowed(url, agent) !== allowed;
      })
      .map(({ id, url, agent }) => `${id.split("/")[1]} ${url.replace(/^\w+:\/\/[^/]*/, "")} ${agent}`);

  it("passes in google mode", () => {
    expect([checks.length, failures("google")]).toEqual([400, []]);
  });

  it("departs in the default mode only where listed", () => {
    expect(failures("rfc9309").sort()).toEqual(Object.values(DEPARTURES).flat().sort());
  });
});

describe.runIf(hasData("robots") && hasData("robots-checks.jsonl"))("real files", () => {
  it.each(["rfc9309", "google"])("get every recorded %s verdict", (mode) => {
    const sites = readData("robots-checks.jsonl")
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    let compared = 0;
    for (const { site, urls, [mode]: verdicts } of sites) {
      const robots = parseRobotsTxt(readData("robots", site), { mode });
      for (const [agent, expected] of Object.entries(verdicts ?? {})) {
        expect(urls.map((url) => Number(robots.isAllowed(url, agent))).join(""), site).toBe(expected);
        // A first check takes a way of its own.
        if (agent === "YouBot")
          expect(urls.map((url) => Number(robots.forAgent(agent).isAllowed(url))).join(""), site).toBe(
            expected,
          );
        compared += urls.length;
      }
    }
    expect(compared).toBeGreaterThan(600_000);
  });

  it("are never too complex, even for a 16 KiB URL made of their own wildcard patterns", () => {
    for (const site of listData("robots")) {
      const body = readData("robots", site);
      const own = (body.toString().match(/\/\S*\*\S*/g) ?? []).join("").replace(/[^\w/?=&-]/g, "");
      const robots = parseRobotsTxt(body);
      for (const url of ["a", "/", "a/?b=c&", "?%2F", own].map((filler) => "/".padEnd(16_384, filler))) {
        for (const agent of ["YouBot", "Googlebot"]) {
          expect(robots.explain(url, agent).reason, site).not.toBe("too-complex");
        }
      }
    }
  });
});

it.runIf(hasData("robots-2025"))("answers on what sites served in 2025 as the naive matcher does", () => {
  const random = randomSource(2025);
  let disallowed = 0;
  for (const site of listData("robots-2025")) {
    const body = readData("robots-2025", site);
    const text = naiveDecode(body).replace(/^\ufeff/, "");
    const robots = parseRobotsTxt(body);
    for (const url of generateUrls(random, text).slice(0, 4)) {
      const { allowed } = naiveExplain(text, "GPTBot", url, "rfc9309");
      expect([robots.forAgent("GPTBot").isAllowed(url), robots.isAllowed(url, "GPTBot")], site).toEqual([
        allowed,
        allowed,
      ]);
      if (!allowed) disallowed++;
    }
  }
  expect(disallowed).toBeGreaterThan(400);
});

describe.runIf(hasData("reported-cases.json"))("faults reported against other parsers", () => {
  it.each(readCases("reported-cases.json").filter(({ kind }) => kind === "robots"))("$id", (reported) => {
    const body = reported.robots ?? Buffer.from(reported.robotsBase64, "base64");
    const robots = parseRobotsTxt(body, { url: "https://example.com/robots.txt" });
    const rules = robots.forAgent(reported.agent);
    expect(rules.isAllowed(reported.url)).toBe(reported.allowed);
    if ("sitemaps" in reported) expect(robots.sitemaps).toEqual(reported.sitemaps);
    if ("crawlDelay" in reported) expect(rules.crawlDelay ?? null).toBe(reported.crawlDelay);
  });
});
