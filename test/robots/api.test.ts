import { describe, expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { mistake } from "../support/errors.js";

const CART = "User-agent: *\nDisallow: /cart\n";

describe("explain", () => {
  const rules = parseRobotsTxt(`${CART}\r\nAllow: /cart/%7eé* # note\n`).forAgent("abot");
  it.each([
    ["/cart/1", { allowed: false, reason: "rule", rule: { type: "disallow", pattern: "/cart", line: 2 } }],
    ["/cart/~é", { allowed: true, reason: "rule", rule: { type: "allow", pattern: "/cart/%7eé*", line: 4 } }],
    [new URL("ftp://u:p@example.com/x"), { allowed: true, reason: "no-matching-rule" }],
    ["/robots.txt", { allowed: true, reason: "robots-txt" }],
    ...[
      "mailto:a@example.com",
      "http://[",
      "cart",
      "",
      "javascript:/a",
      "xhttp://a/",
      "http://1.2.3.999/",
    ].map((url) => [url, { allowed: false, reason: "invalid-url" }]),
  ])("%s", (url, expected) => {
    expect(rules.explain(url)).toStrictEqual(expected);
  });

  it("says when no group applies", () => {
    expect(parseRobotsTxt("User-agent: b\nDisallow: /").explain("/", "a").reason).toBe("no-matching-group");
  });

  it("refuses a URL past 16 KiB", () => {
    expect(rules.isAllowed("/".padEnd(16_384, "a"))).toBe(true);
    expect([5000, 6000].map((length) => rules.explain("/".padEnd(length, "ツ")).reason)).toEqual([
      "no-matching-rule",
      "url-too-long",
    ]);
    expect(rules.explain("/".padEnd(16_385, "a"))).toEqual({ allowed: false, reason: "url-too-long" });
  });
});

describe("forAgent", () => {
  const robots = parseRobotsTxt(
    "User-agent: a\nDisallow: /a\nUser-agent: b\nDisallow: /b\nUser-agent: *\nDisallow: /star",
  );
  const blocked = (...args) =>
    ["/a", "/b", "/star"].filter((url) => !robots.forAgent(...args).isAllowed(url));

  it("takes the first name of a chain that has a group", () => {
    expect([blocked(["x", "b", "a"]), blocked(["x", "y"]), blocked(["Mozilla/5.0", "a"])]).toEqual([
      ["/b"],
      ["/star"],
      ["/a"],
    ]);
  });

  it("can ignore the * group", () => {
    expect(["x", "*", "a"].map((agent) => blocked(agent, { wildcardGroup: false }))).toEqual([
      [],
      [],
      ["/a"],
    ]);
  });

  it("keeps the shorthand's agents apart, even when a chain is changed in place", () => {
    const chain = ["a", "b"];
    expect([
      robots.isAllowed("/a", chain),
      robots.isAllowed("/a", "b"),
      robots.isAllowed("/a", chain),
    ]).toEqual([false, true, false]);
    chain[0] = "x";
    expect([robots.isAllowed("/b", chain), robots.isAllowed("/b", "x")]).toEqual([false, true]);
    for (let n = 0; n < 600; n++)
      expect(robots.isAllowed("/star", n % 2 ? `bot${n}` : "a")).toBe(n % 2 === 0);
  });

  it("keeps two files apart when their checks interleave", () => {
    const [one, other] = ["/a", "/b"].map((path) =>
      parseRobotsTxt(`User-agent: *\nDisallow: ${path}`).forAgent("x"),
    );
    for (let round = 0; round < 3; round++)
      expect([one.isAllowed("/a"), other.isAllowed("/a")]).toEqual([false, true]);
  });
});

describe("crawlDelay", () => {
  const delay = (text) => {
    const rules = parseRobotsTxt(text).forAgent("a");
    const before = rules.crawlDelay;
    const indexed = parseRobotsTxt(text).forAgent("a");
    for (const url of ["/1", "/2", "/3"]) indexed.isAllowed(url);
    expect(indexed.crawlDelay).toBe(before);
    return before;
  };

  it.each([
    ["10", 10],
    ["0", 0],
    ["0,5", 0.5],
    [".25", 0.25],
    ["2.", 2],
    ["12.75", 12.75],
  ])("reads %s", (value, seconds) => {
    expect(delay(`User-agent: a\nCrawl-delay: ${value}`)).toBe(seconds);
  });

  it.each(["", "-1", "Infinity", "0x10", "1e3", "5s", "1.2.3", "9".repeat(400)])("ignores %s", (value) => {
    expect(delay(`User-agent: a\nCrawl-delay: ${value}`)).toBeUndefined();
  });

  it.each([
    ["the first valid one", "User-agent: a\nCrawl-delay: x\nCrawl-delay: 2\nCrawl-delay: 9", 2],
    ["its own, in a fused group", "User-agent: a\nCrawl-delay: 2\nUser-agent: b\nCrawl-delay: 9", 2],
    ["one below a later agent", "User-agent: a\nUser-agent: b\nDisallow: /\nCrawl-delay: 9", 9],
    ["none from above its line", "User-agent: b\nCrawl-delay: 9\nUser-agent: a\nDisallow: /", undefined],
    [
      "the longest of merged groups",
      "User-agent: a\nCrawl-delay: 7\nAllow: /\nUser-agent: a\nCrawl-delay: 3",
      7,
    ],
    ["none from *", "User-agent: *\nCrawl-delay: 9\nAllow: /\nUser-agent: a\nAllow: /", undefined],
    ["no other record", "User-agent: a\nRequest-rate: 5\nX-crawl-delay: 5", undefined],
  ])("takes %s", (_, text, seconds) => {
    expect(delay(text)).toBe(seconds);
  });
});

describe("the file", () => {
  it("lists sitemaps in order, once each, resolved if it has an address", () => {
    const text =
      "Sitemap: https://B.example/Map.xml\nUser-agent: *\nsite-map: /a.xml\nSitemap:\nSitemap https://example.com/a.xml\nHost: x";
    expect(parseRobotsTxt(text).sitemaps).toEqual([
      "https://B.example/Map.xml",
      "/a.xml",
      "https://example.com/a.xml",
    ]);
    expect(parseRobotsTxt(text, { url: "https://example.com/robots.txt" }).sitemaps).toEqual([
      "https://B.example/Map.xml",
      "https://example.com/a.xml",
    ]);
  });

  it("lists groups with line numbers", () => {
    expect(
      parseRobotsTxt(
        "Host: x\nUser-agent: A/1\n\nUser-agent: b\nCrawl-Delay: 1\nAllow:\nUser-agent: *\nDisallow: /x",
      ).groups,
    ).toEqual([
      {
        agents: [
          { name: "A/1", line: 2 },
          { name: "b", line: 4 },
        ],
        rules: [{ type: "allow", pattern: "", line: 6 }],
        records: [{ key: "crawl-delay", value: "1", line: 5 }],
      },
      {
        agents: [{ name: "*", line: 7 }],
        rules: [{ type: "disallow", pattern: "/x", line: 8 }],
        records: [],
      },
    ]);
  });

  it("reads a view into a larger buffer, and bytes that are not UTF-8", () => {
    const bytes = Buffer.from(`xx# caf\xe9\n${CART}Allow: /cart`, "latin1");
    expect(parseRobotsTxt(bytes.subarray(2, -12)).isAllowed("/cart", "a")).toBe(false);
  });
});

describe("RFC 9309 §2.3 scope", () => {
  const robots = parseRobotsTxt(CART, { url: "https://bücher.example/robots.txt" });
  const plain = parseRobotsTxt(CART, { url: new URL("https://example.com/robots.txt") });

  it.each(["https://xn--bcher-kva.example:443/cart", "HTTPS://BÜCHER.example/cart", "/cart"])(
    "covers %s",
    (url) => {
      expect([robots.covers(url), robots.isAllowed(url, "a")]).toEqual([true, false]);
    },
  );

  it.each([
    "http://example.com/",
    "https://www.example.com/",
    "https://example.com:8443/",
    "https://example.org/",
    "https://example.com.evil.test/",
    "https://example.com@evil.test/",
  ])("does not cover %s", (url) => {
    expect(plain.covers(url)).toBe(false);
    expect(() => plain.isAllowed(url, "a")).toThrow(mistake("wrong-origin", url));
  });

  it("compares no origins without an address, and never throws for a broken link", () => {
    expect([
      parseRobotsTxt(CART).covers("http://any.example/"),
      parseRobotsTxt(CART).covers("mailto:a"),
    ]).toEqual([true, false]);
    expect(plain.explain("mailto:a", "a").reason).toBe("invalid-url");
  });
});

describe("RFC 9309 §2.5 limits", () => {
  it.each([
    ["rfc9309", 2_097_152],
    ["legacy", 2_097_152],
    ["google", 512_000],
  ])("%s reads %i bytes", (mode, limit) => {
    const text = `${"User-agent: *\n#".padEnd(limit - 13, "x")}\nDisallow: /a`;
    for (const [body, truncated, allowed] of [
      [text, false, false],
      [`${text}\nAllow: /a`, true, false],
      [`${text}b`, true, true],
    ]) {
      for (const input of [body, Buffer.from(body)]) {
        const robots = parseRobotsTxt(input, { mode });
        expect([robots.truncated, robots.isAllowed("/ab", "a")]).toEqual([truncated, allowed]);
      }
    }
  });

  it("drops a cut line whole, in UTF-16 too", () => {
    const text = "User-agent: *\rDisallow: /a\rDisallow: /bcd";
    for (const [body, maxBytes] of [
      [text, 39],
      [Buffer.from(`\ufeff${text}`, "utf16le"), 80],
    ]) {
      const robots = parseRobotsTxt(body, { maxBytes });
      expect([robots.isAllowed("/a", "x"), robots.isAllowed("/bcd", "x")]).toEqual([false, true]);
    }
  });

  it("cuts a line at 16,663 characters in google mode alone", () => {
    const text = `User-agent: *\n${"Disallow: /a".padEnd(16_663, "*")}b`;
    expect(["google", "rfc9309"].map((mode) => parseRobotsTxt(text, { mode }).isAllowed("/a", "x"))).toEqual([
      false,
      true,
    ]);
  });
});

it.each([
  [() => parseRobotsTxt(undefined), "invalid-argument", "undefined"],
  [() => parseRobotsTxt("https://example.com/robots.txt", CART), "invalid-option", "options"],
  [() => parseRobotsTxt({}), "invalid-argument", "got object"],
  [() => parseRobotsTxt("", { mode: "constructor" }), "invalid-option", '"constructor"'],
  [() => parseRobotsTxt("", { url: "/robots.txt" }), "invalid-option", '"/robots.txt"'],
  ...[0, -1, 1.5, Number.NaN, "9"].map((maxBytes) => [
    () => parseRobotsTxt("", { maxBytes }),
    "invalid-option",
    `${maxBytes}`,
  ]),
  ...["", " ", [], [1], undefined].map((agent) => [
    () => parseRobotsTxt("").isAllowed("/", agent),
    "invalid-agent",
    "agent",
  ]),
  [() => parseRobotsTxt("").isAllowed(null, "a"), "invalid-argument", "null"],
])("throws for the caller's mistake %#", (call, code, text) => {
  expect(call).toThrow(mistake(code, text));
});

it("allows no URL that it could not check", () => {
  const rules = parseRobotsTxt("").forAgent("a");
  const urls = ["/".padEnd(6000, "ツ"), "httpx://example.com/"];
  expect(urls.map((url) => [rules.isAllowed(url), rules.explain(url).reason])).toEqual([
    [false, "url-too-long"],
    [false, "invalid-url"],
  ]);
});

it("does not take a longer chain for the shorthand's last one", () => {
  const robots = parseRobotsTxt("User-agent: b\nDisallow: /");
  expect([robots.isAllowed("/", ["a"]), robots.isAllowed("/", ["a", "b"])]).toEqual([true, false]);
});

it("takes one delay from a run wherever it stands, and names the line behind Google's index rule", () => {
  expect(parseRobotsTxt("\nUser-agent: a\nCrawl-delay: 2\nCrawl-delay: 9").forAgent("a").crawlDelay).toBe(2);
  expect(
    parseRobotsTxt("User-agent: *\nAllow: /index.html", { mode: "google" }).explain("/", "a").rule.line,
  ).toBe(2);
});

it("keeps a sitemap that cannot be resolved, and resolves one that holds a URL", () => {
  const robots = parseRobotsTxt("Sitemap: //[\nSitemap: /s?u=http://a", {
    url: "https://example.com/robots.txt",
  });
  expect(robots.sitemaps).toEqual(["//[", "https://example.com/s?u=http://a"]);
});
