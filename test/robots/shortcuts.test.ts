// The properties show that no shortcut changes a verdict. These show that each is taken, and where it must stop.
import { afterEach, describe, expect, it, vi } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { findCandidates } from "../../src/robots/match/candidates.js";
import { compileLines, compilePatterns, findRuleLines } from "../../src/robots/match/compile.js";
import { scratch } from "../../src/robots/match/scratch.js";
import { findRule } from "../../src/robots/match/search.js";
import { findPieceStarts } from "../../src/robots/match/sieve.js";
import { Kind } from "../../src/robots/syntax/fields.js";
import { Lines, valueStart } from "../../src/robots/syntax/lines.js";
import { dialectOf } from "../../src/robots/syntax/modes.js";
import { readSource } from "../../src/robots/syntax/source.js";

const U = "User-agent: *\n";
const RFC = dialectOf("rfc9309");
const disallow = (patterns) => U + patterns.map((pattern) => `Disallow: ${pattern}\n`).join("");
const numbered = (count, pattern) => Array.from({ length: count }, (_, n) => pattern(n));
afterEach(() => vi.restoreAllMocks());

/** The numbers of the lines that `work` turns into strings. */
function linesRead(work) {
  const read = vi.spyOn(Lines.prototype, "read");
  work();
  return read.mock.calls.map(([index]) => index + 1);
}

describe("the scanner", () => {
  function scanLine(line, head = U) {
    const dialect = { ...RFC, contentOf: vi.fn(RFC.contentOf) };
    const lines = new Lines(new TextEncoder().encode(`${head}${line}\n`), dialect);
    const index = lines.count - 1;
    const start = valueStart(lines.scanned, index);
    const value =
      start < 0 ? undefined : new TextDecoder().decode(lines.scanned.bytes.subarray(start, start + 1));
    return { kind: Kind[lines.kindOf(index)], value, inFull: dialect.contentOf.mock.calls.length > 0 };
  }

  it.each([
    ["Disallow: /a", "Disallow", "/"],
    ["DISALLOW:*a", "Disallow", "*"],
    ["allow \t:\t /a", "Allow", "/"],
    ["\t\t\t\t     Allow: /a", "Allow", "/"],
    ["USER-AGENT: abot", "Agent", "a"],
    [`${" ".repeat(21)}Disallow: /a`, "Disallow", "/"],
    [`${" ".repeat(22)}Disallow: /a`, "Disallow", undefined],
    [`Allow:${" ".repeat(40)}/a`, "Allow", undefined],
    [" \t", "Blank", undefined],
    ["# a comment", "Other", undefined],
    ["Sitemap: /a", "Other", undefined],
    ["<p>".repeat(9000), "Other", undefined],
    ...["é", "א", "中", "한"].map((letter) => [`${letter} text`, "Other", undefined]),
  ])("knows line %# at a glance", (line, kind, value) => {
    expect(scanLine(line)).toEqual({ kind, value, inFull: false });
  });

  it("looks past a byte order mark, and judges a line's length by that line alone", () => {
    expect(scanLine("\ufeffUser-agent: *", "")).toEqual({ kind: "Agent", value: "*", inFull: false });
    expect(scanLine("Allow: /", `#${"a".repeat(20_000)}\n`).inFull).toBe(false);
  });

  it.each([
    ["Dissallow: /a", "Disallow"],
    ["Disallow /a", "Disallow"],
    ["User-ageXX: a", "Other"],
    ["\u200bAllow: /a", "Allow"],
    [`Allow: /${"a".repeat(16_000)}`, "Allow"],
  ])("reads line %# in full", (line, kind) => {
    expect(scanLine(line)).toEqual({ kind, value: undefined, inFull: true });
  });
});

describe("the shared buffer", () => {
  it("serves each new file in turn, and one that is needed again gets its own", () => {
    const first = new Lines(U, RFC);
    const shared = first.scanned;
    expect(first.scanned).toBe(shared);
    const second = new Lines(`${U}Allow: /`, RFC);
    const own = first.scanned;
    expect([second.scanned === shared, own === shared, first.scanned === own]).toEqual([true, false, true]);
  });

  it("is left alone by text that has no agent line", () => {
    const file = new Lines(U, RFC);
    const shared = file.scanned;
    expect(parseRobotsTxt("<p>Ask for a user agent").isAllowed("/", "abot")).toBe(true);
    expect(file.scanned).toBe(shared);
  });

  it.each([-40, -20, -1, 0, 1, 4000])(
    "loses no rule of a file whose UTF-8 is its size and %i bytes",
    (more) => {
      const [head, tail] = [`${U}#${"é".repeat(5000)}`, "\nDisallow: /last"];
      const text = head + "a".repeat(2 ** 20 + more - Buffer.byteLength(head + tail)) + tail;
      for (const body of [text, Buffer.from(text)])
        expect(parseRobotsTxt(body).explain("/last", "abot").rule?.pattern).toBe("/last");
    },
  );
});

describe("lines that never become strings", () => {
  it("are those of other agents, and of a bare *", () => {
    const text = "User-agent: abc\nUser-agent: abo t\nUser-agent: *\nUser-agent: ABOT\nAllow: /";
    expect(linesRead(() => parseRobotsTxt(text).forAgent("abot"))).toEqual([4]);
  });

  it("are, in legacy mode too, the agent lines that are not *", () => {
    const robots = parseRobotsTxt("User-agent: abc\nAllow: /\nUser-agent: *\nAllow: /", { mode: "legacy" });
    expect(linesRead(() => robots.forAgent("*"))).toEqual([]);
  });

  it("are the records that were not asked for", () => {
    const robots = parseRobotsTxt(`${U}# a\nHost: a\nSitemap: /a\nCrawl-delay: 1\nAllow: /`);
    expect(linesRead(() => robots.sitemaps)).toEqual([4]);
    vi.restoreAllMocks();
    expect(linesRead(() => robots.forAgent("abot").crawlDelay)).toEqual([5]);
  });

  it.each([
    ["rfc9309", ["", "/a/long/path", "/ab # c", "/a?b=*&c$", "*.pdf$ ", "/%80%9A%AF%F0", "/a%20b%00"], []],
    ["rfc9309", ["/%c3", "/%41", "/é", "/a b", "/a$b", "/%2G", "/%/0", "a"], [2, 3, 4, 5, 6, 7, 8, 9]],
    ["legacy", ["/%C3%A9", "/%20"], [3]],
    ["google", ["/a*"], []],
  ])("are, in %s mode, the rules in normal form among %j", (mode, patterns, read) => {
    const { lines, groups } = readSource(`${disallow(patterns)}${mode === "google" ? "" : "Allow: /x"}`, {
      mode,
    });
    expect(linesRead(() => compileLines(lines, findRuleLines(lines, groups), true))).toEqual(read);
  });
});

describe("a first check", () => {
  function candidates(text, url, mode) {
    const { lines, groups } = readSource(text, { mode });
    const start = url.startsWith("/") ? 0 : url.lastIndexOf("/");
    return findCandidates(lines, groups, url, start)?.map((index) => lines.read(index).value);
  }

  it.each([
    ["/shop/cart", ["/", "/shop", "/shop/cart$"], ["", "/shoes", "/shop/carts", "/é", "/%C3%A9"]],
    ["https://example.com/shop", ["/shop"], ["/shot", "/shops"]],
    ["/a.pdf", ["/*.pdf", "/*a*f$", "*"], ["/*.html", "/*.pdf*z", "/*.p*d*z", "/*fd", "/*é", "/*%C3"]],
    ["/zebra.html", ["/*.html"], ["/*.pdf"]],
    ["/a%20b", ["/a%20b", "/*%20", "/a b"], ["/a%20cd", "/*z"]],
    ["/a?b=%2F", ["/*?b=/", "/*z"], ["/b"]],
    ["/a/b?c=/", ["/*?c=%2F"], ["/*z"]],
  ])("of %s indexes only the rules that may match", (url, kept, dropped) => {
    expect(candidates(disallow([...dropped, ...kept]), url)).toEqual(kept);
  });

  it("keeps every Allow for a directory in Google mode, where an index page allows it", () => {
    const text = `${U}Allow: /a/index.html\nDisallow: /b`;
    const found = [
      ["/a/", "google"],
      ["/a/b", "google"],
      ["/a/", "rfc9309"],
    ].map(([url, mode]) => candidates(text, url, mode));
    expect(found).toEqual([["/a/index.html"], [], []]);
  });

  it("leaves the choice to the whole index when very many rules may match", () => {
    const [few, many] = [300, 400].map((count) => disallow(numbered(count, () => "/*a")));
    const url = `https://example.com/${"a".repeat(99)}`;
    expect([candidates(few, url)?.length, candidates(many, url)]).toEqual([300, undefined]);
    expect(parseRobotsTxt(many).isAllowed(url, "abot")).toBe(false);
  });

  it.each([
    [1024, [[], [2], []]],
    [1025, [[2], [], []]],
  ])("of a path of %i characters is followed by one reading of the whole file", (length, expected) => {
    const rules = parseRobotsTxt(disallow(["/é"])).forAgent("abot");
    const url = `https://example.com/${"a".repeat(length - 1)}`;
    const read = expected.map(() => {
      vi.restoreAllMocks();
      return linesRead(() => rules.isAllowed(url));
    });
    expect(read).toEqual(expected);
  });
});

it("the shorthand selects an agent's rules once, and forgets them after very many others", () => {
  const robots = parseRobotsTxt(U);
  const rules = robots.rulesFor("abot");
  const isKeptAfter = (others) => {
    for (const name of others) robots.rulesFor(name);
    return robots.rulesFor("abot") === rules;
  };
  expect([isKeptAfter(numbered(255, (n) => `bot${n}`)), isKeptAfter(["another"])]).toEqual([true, false]);
  const split = parseRobotsTxt("User-agent: ab\nDisallow: /");
  expect([split.isAllowed("/", ["a", "b"]), split.isAllowed("/", ["ab"])]).toEqual([true, false]);
});

describe("the index", () => {
  const indexOf = (patterns) => compilePatterns(patterns, RFC);

  it.each([
    [["/*.pdf"], "/a/long/path/to/the/file.pdf?a", [24]],
    [["/*.pdf", "/*path"], "/a/long/path/to/the/file.pdf", [8, 24]],
    [["/*xy*z"], "/abxyabcz", [3, 8]],
    [["/*?u=/"], "/abcd?u=%2Fe?u=/", [5, 12]],
    [["/*.pdf"], "/wxyz/abxy", []],
  ])("with %j, tries a wildcard in %s only at %j", (patterns, path, expected) => {
    const starts = new Uint16Array(100);
    expect([...starts.subarray(0, findPieceStarts(indexOf(patterns), path, 1, starts))]).toEqual(expected);
  });

  it("has a sieve and query markers only if its patterns need them", () => {
    const needs = ["/a?b", "/*a", "/?/"].map((pattern) => indexOf([pattern]));
    expect(needs.map(({ sieve, hasQueryMarkers }) => [sieve > 0, hasQueryMarkers])).toEqual([
      [false, false],
      [true, false],
      [false, true],
    ]);
  });

  it("takes little more memory than its patterns, and shares a buffer only if it is small", () => {
    const small = numbered(3, (n) => indexOf([`/${n}`]).bytes.buffer);
    expect([new Set(small).size < 3, small[0].byteLength]).toEqual([true, 8192]);
    const { bytes, root } = indexOf(numbered(1000, (n) => `/${n}/abcdef`));
    expect([bytes.buffer.byteLength === bytes.byteLength, bytes.byteLength < 28_000, root]).toEqual([
      true,
      true,
      2048,
    ]);
    expect(indexOf(numbered(200, (n) => `/${n}`)).root).toBe(1024);
  });

  it("grows past its workspace without losing a rule", () => {
    const patterns = [`/${"b".repeat(600_000)}`, ...numbered(9000, (n) => `/${n}/${"a".repeat(70)}*z`)];
    const rules = parseRobotsTxt(disallow(["/first", ...patterns])).forAgent("abot");
    const paths = ["/", "/first", `/8999/${"a".repeat(70)}z`];
    expect(paths.map((path) => rules.explain(path).rule?.line)).toEqual([undefined, 2, 9003]);
  });

  it("counts the work of a search by the characters that it walks and the places that it tries", () => {
    const work = (patterns, url) => {
      findRule(indexOf(patterns), url, url.indexOf("/"));
      return scratch.work;
    };
    const path = `/${"a".repeat(999)}`;
    expect(work([path], `${"h".repeat(500)}${path}`)).toBe(8000);
    // The wildcard is tried at 999 places, and each try walks one character.
    expect(work(["/*a"], path)).toBeCloseTo(999 * 9, -2);
    // The second wildcard is reached at each of those, but sweeps only once.
    expect(work(["/*a*b"], path)).toBeLessThan(999 * 40);
  });

  it("spreads branches over its buckets", () => {
    const index = indexOf(numbered(2000, (n) => `/${n}x`));
    expect(scratch.work).toBeLessThan(20_000);
    expect(findRule(index, "/1999x", 0)).toBeGreaterThan(0);
  });
});
