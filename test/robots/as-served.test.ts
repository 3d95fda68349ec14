// Files as editors and servers really leave them. Each of these would otherwise read as "allowed".

import { describe, expect, it } from "vitest";
import { parseRobotsTxt, readExtensions } from "../../src/entries/index.js";
import { MODES } from "../support/arbitraries.js";

const U = "User-agent: *\n";

/** The verdict, which the first check and the full index, from text and from bytes, must all give. */
function isAllowed(body, url, options) {
  const verdicts = [body, Buffer.from(body)].flatMap((form) => {
    const rules = parseRobotsTxt(form, options).forAgent("abot");
    return [rules.isAllowed(url), rules.isAllowed(url)];
  });
  expect(new Set(verdicts).size).toBe(1);
  return verdicts[0];
}

describe.each(["rfc9309", "legacy"])("%s mode", (mode) => {
  it.each([..."\u200b\u200d\u200e\u202a\u2060\u00ad\ufeff\u{e0041}\0"])(
    "takes %j for a blank around keys and values",
    (blank) => {
      const places = ["", "User-agent", ": ", "abot", "\n", "Disallow", ": ", "/page.htm", ""];
      for (let at = 1; at < places.length; at++) {
        const body = places.toSpliced(at, 0, blank.repeat(3)).join("");
        expect(isAllowed(body, "/page.htm", { mode }), JSON.stringify(body)).toBe(false);
      }
    },
  );

  it("keeps an invisible character inside a pattern", () => {
    const body = `${U}Disallow: /a\u200db`;
    expect(["/a\u200db", "/ab"].map((url) => isAllowed(body, url, { mode }))).toEqual([false, true]);
  });

  it("allows a string that starts with // only as both a path and a link", () => {
    const options = { mode, url: "https://example.com/robots.txt" };
    const urls = ["//example.com/p", "//other.example/p", "//q/a", "//example.com/a", "//", "//["];
    expect(urls.map((url) => isAllowed(`${U}Disallow: /p\nDisallow: //q`, url, options))).toEqual([
      false,
      false,
      false,
      true,
      true,
      true,
    ]);
    expect(urls.map(parseRobotsTxt("", options).covers)).toEqual([true, false, false, true, false, false]);
  });

  it.each(["crawldelay: 5", "crawl delay: 5", "Crawl Delay:5", "crawl_delay 5"])("reads %s", (line) => {
    expect(parseRobotsTxt(U + line, { mode }).forAgent("a").crawlDelay).toBe(5);
    expect(parseRobotsTxt(U + line, { mode: "google" }).forAgent("a").crawlDelay).toBeUndefined();
  });

  it.each(["site map: ", "Site Map:"])("reads %s", (key) => {
    expect(parseRobotsTxt(`${key}https://example.com/a.xml`, { mode }).sitemaps).toEqual([
      "https://example.com/a.xml",
    ]);
  });
});

it.each([
  ["/item/*/%", "/item/1/%C3%A4", false],
  ["/item/*/%", "/item/1/ä", false],
  ["/item/*/%", "/item/1/a", true],
  ["/*%c*x", "/äx", false],
  ["/*%$", "/a%", false],
  ["/*%$", "/a%20", true],
  ["/*?%\nDisallow: /*?/x", "/a?%2Fy", false],
])("reads the end of a piece in %j as the start of an escape: %s", (pattern, url, allowed) => {
  expect(isAllowed(`${U}Disallow: ${pattern}`, url)).toBe(allowed);
});

it.each(MODES)("escapes a byte that is not UTF-8 as itself in %s mode", (mode) => {
  const body = Buffer.concat([
    Buffer.from(`${U}Disallow: /caf\xe9\nDisallow: /\xed\xa0\x80`, "latin1"),
    Buffer.from("é"),
  ]);
  const urls = ["/caf%E9", "/%ED%A0%80%C3%A9", "/caf%C3%A9", "/caf%EF%BF%BD"];
  expect(urls.map((url) => isAllowed(body, url, { mode }))).toEqual([false, false, true, true]);
});

it("obeys a rule inside an HTML page", () => {
  expect(isAllowed(`<!doctype html>\n<pre>\n    \t${U}\t\t\t\t\tDisallow: /a\n</pre>`, "/a")).toBe(false);
});

it("is not changed when the caller reuses its buffer", () => {
  const bytes = Buffer.from(`${U}Disallow: /a`);
  const robots = parseRobotsTxt(bytes);
  bytes.fill(0);
  parseRobotsTxt("another file");
  expect(robots.isAllowed("/a", "abot")).toBe(false);
});

it("gives the pace above the first agent line to every agent that has none of its own", () => {
  const robots = parseRobotsTxt(
    "Crawl-delay: 120\nRequest-rate: 1/9\nUser-agent: a\nCrawl-delay: 2\nAllow: /\nUser-agent: b\nAllow: /",
  );
  expect(["a", "b", "c"].map((agent) => robots.forAgent(agent).crawlDelay)).toEqual([2, 120, 120]);
  expect(readExtensions(robots, "a").requestRates).toEqual([{ requests: 1, seconds: 9, line: 2 }]);
});
