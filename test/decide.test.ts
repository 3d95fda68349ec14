import { describe, expect, it } from "vitest";
import { decide, parseMetaRobots, parseRobotsTxt } from "../src/entries/index.js";
import { mistake } from "./support/errors.js";
import { hasData, readCases } from "./support/outside-data.js";

const url = "https://example.com/page";
const metaFor = (agent, content, name = "robots") =>
  parseMetaRobots(`<META NAME="${name}" CONTENT="${content}">`, agent);

it("permits everything when nothing is said", () => {
  expect(decide({ url, agent: "abot" })).toMatchObject({
    crawl: true,
    listing: "full",
    follow: true,
    archive: true,
    reasons: [],
  });
});

it.each([
  [{ meta: metaFor("YottisBot", "noindex", "yottisbot") }, "noindex in the yottisbot meta tag"],
  [{ headers: { "X-Robots-Tag": "noindex" } }, "noindex in the X-Robots-Tag header"],
])("YottisBot crawls a noindex page, does not list it, and counts its links", (page, cause) => {
  expect(decide({ url, agent: "YottisBot", ...page })).toMatchObject({
    crawl: true,
    listing: "none",
    follow: true,
    reasons: [`listing: none, by ${cause}`],
  });
});

it.each([
  ["YottisBot", "rfc9309"],
  ["YahooSeeker/M1A1-R2D2", "legacy"],
])("%s may list a disallowed page as a bare URL", (agent, mode) => {
  const robots = parseRobotsTxt(`User-agent: ${agent}\nDisallow: /p`, { mode });
  expect(decide({ url, agent, robots, meta: metaFor(agent, "noindex") })).toMatchObject({
    crawl: false,
    listing: "url-only",
    follow: false,
    archive: false,
    reasons: [
      "crawl: disallowed by robots.txt line 2, Disallow: /p",
      expect.stringMatching(/noindex .* never seen/),
    ],
  });
});

it("YahooSeeker indexes a noarchive page but keeps no copy", () => {
  const agent = "YahooSeeker/M1A1-R2D2";
  expect(
    decide({ url, agent, meta: metaFor(agent, "noarchive"), headers: "yahooseeker: nofollow" }),
  ).toMatchObject({
    listing: "full",
    archive: false,
    reasons: [
      "follow: no, by nofollow in the X-Robots-Tag header for yahooseeker",
      "archive: no, by noarchive in the robots meta tag",
    ],
  });
});

it("drops a page once unavailable_after has passed", () => {
  const at = (now) => decide({ url, agent: "abot", headers: "unavailable_after: 2001-03-05", now });
  expect(at(new Date("2001-03-05")).listing).toBe("full");
  for (const now of [Date.parse("2001-03-06"), undefined])
    expect(at(now)).toMatchObject({ listing: "none", follow: true });
});

it("neither crawls nor lists a link that is no URL", () => {
  expect(decide({ url: "http://[", agent: "abot" })).toMatchObject({ crawl: false, listing: "none" });
});

it("escapes a site's control characters in reasons", () => {
  const robots = parseRobotsTxt("User-agent: *\nAllow: /\x1b[2J");
  expect(decide({ url: "/%1B[2J", agent: "abot", robots }).reasons).toEqual([
    "crawl: allowed by robots.txt line 2, Allow: /\\u{1b}[2J",
  ]);
});

it.each([
  { robots: "User-agent: *" },
  { meta: "<meta>" },
  { html: "<meta>" },
  { now: "soon" },
  { url: undefined },
])("throws for %j", (wrong) => {
  expect(() => decide({ url, agent: "abot", ...wrong })).toThrow(mistake("invalid-argument"));
});

describe.runIf(hasData("reported-cases.json"))("faults reported against other parsers", () => {
  it.each(readCases("reported-cases.json").filter(({ kind }) => kind === "page"))(
    "$id",
    ({ html, headers, agent, expect: expected }) => {
      const { page } = decide({ url, agent, meta: parseMetaRobots(html ?? "", agent), headers });
      expect(JSON.parse(JSON.stringify(page))).toMatchObject(expected);
    },
  );
});
