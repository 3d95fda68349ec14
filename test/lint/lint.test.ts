import { readFileSync } from "node:fs";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { SEVERITIES } from "../../src/authoring/lint/findings.js";
import { lintFileFormat, lintRobotsTxt, parseRobotsTxt } from "../../src/entries/index.js";
import { fields, MODES, messyFile, render, rule, url } from "../support/arbitraries.js";
import { mistake } from "../support/errors.js";
import { fill } from "../support/hostile.js";
import { hasData, listData, readData } from "../support/outside-data.js";

const U = "User-agent: *\n";
const found = (body, options?) =>
  lintRobotsTxt(body, options).filter(({ code }) => code !== "modes-disagree");

const CASES = [
  ["misspelt-key", 2, `${U}Dissallow: /a`, '"Disallow"'],
  ["misspelt-key", 1, "site-map: https://example.com/s.xml", '"Sitemap"'],
  ["misspelt-key", 2, `${U}crawldelay: 5`, '"Crawl-delay"'],
  ["misspelt-key", 1, "site map: https://example.com/s.xml", '"Sitemap"'],
  ["invisible-character", 1, "\u200dUser-agent: abot\nDisallow: /", "U+200D"],
  ["invisible-character", 2, `${U}Disallow: /page.htm\u200b`, "U+200B"],
  ["invisible-character", 2, `${U}Disallow\u200e: /page.htm`, "U+200E"],
  ["invisible-character", 2, `${U}Disallow:\u00a0/a`, "U+00A0"],
  ["invisible-character", 2, `${U}\ufeffDisallow: /a`, "U+FEFF"],
  ["invisible-character", 2, `${U}Disallow: /a\0\0`, "U+0000"],
  ["partial-escape", 2, `${U}Disallow: /item/*/%`, "start of any escape"],
  ["partial-escape", 2, `${U}Disallow: /%C*/a`, "start of any escape"],
  ["record-outside-group", 1, `Content-Signal: ai-train=no\n${U}`, "meant for all"],
  ["invalid-usage", 2, `${U}Content-Signal: ai-train=maybe, search=yes`, "yes or no"],
  ["invalid-usage", 2, `${U}Content-Usage: ai=n`, "train-ai"],
  ["binary-file", 1, gzipSync(`${U}Disallow: /`), "gzip"],
  ["binary-file", 1, gzipSync(`\n${U}Disallow: /`, { level: 0 }), "gzip"],
  ["binary-file", 1, gzipSync(`${U}Disallow: /`).toString(), "gzip"],
  ["binary-file", 1, deflateSync(fill(500, (n) => `Disallow: /${n}`)), "binary"],
  ["binary-file", 1, brotliCompressSync(fill(500, (n) => `Disallow: /${n}`)), "binary"],
  ["binary-file", 1, Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "binary"],
  ["binary-file", 1, new ArrayBuffer(64), "binary"],
  ["missing-colon", 2, `${U}Disallow /a:b`, "colon"],
  ["ignored-rule", 2, `${U}Disallow /a b`, "colon"],
  ["unreadable-line", 2, `${U}Our rules`, "#"],
  ["unreadable-line", 2, `${U}these are our rules`, "#"],
  ["unknown-key", 2, `${U}Disallowed: /a`, 'mean "disallow"'],
  ["unknown-key", 2, `${U}Colour: red`, "Correct the key"],
  ["unknown-key", 1, "https://example.com/s.xml", "Sitemap:"],
  ["noindex-line", 2, `${U}Noindex: /a`, "meta"],
  ["rule-outside-group", 1, `Disallow: /a\n${U}`, "nobody"],
  ["record-outside-group", 1, `Crawl-delay: 1\n${U}`, "group"],
  ["pattern-without-slash", 2, `${U}Disallow: cart`, '"/cart"'],
  ["pattern-is-url", 2, `${U}Disallow: https://example.com/a`, '"/a"'],
  ...["/a /b", "/a, /b", "/a,/b", "/a/,/b/"].map((paths) => [
    "several-paths",
    2,
    `${U}Disallow: ${paths}`,
    "line of its own",
  ]),
  ...["abot, other", "Googlebot Bingbot", "abot *"].map((names) => [
    "several-agents",
    1,
    `User-agent: ${names}`,
    "own User-agent line",
  ]),
  ["several-fields", 1, "User-agent: * Disallow: /", "line of its own"],
  ["several-fields", 2, `${U}Disallow: /User-agent: abot`, "line of its own"],
  ...["", "*bot", "Mozilla/4.0 (compatible; abot)"].map((name) => [
    "agent-without-name",
    1,
    `User-agent: ${name}`,
    "token",
  ]),
  ["agent-name-cut", 1, "User-agent: Sogou web spider", '"sogou"'],
  ["invalid-crawl-delay", 2, `${U}Crawl-delay: 5s`, "seconds"],
  ["relative-sitemap", 1, "Sitemap: /s.xml", "https://"],
  [
    "fused-groups",
    2,
    "User-agent: a\nCrawl-delay: 5\nHost: a.com\n\nUser-agent: b\nDisallow: /\nCrawl-delay: 1",
    '"a" also gets the rules written for "b"',
  ],
  [
    "fused-groups",
    2,
    "User-agent: a\nSitemap: https://example.com/s.xml\nUser-agent: b\nDisallow: /",
    "Disallow:",
  ],
  [
    "drops-wildcard-rules",
    4,
    `${U}Disallow: /a\nDisallow: /b\nUser-agent: abot\nDisallow: /a`,
    '"/b" (line 3)',
  ],
  ["rule-never-wins", 2, `${U}Disallow: /a\nAllow: /%61`, "line 3"],
  ["rule-never-wins", 2, `${U}Allow: /a$\nDisallow: /a**`, "line 3"],
  ["redundant-rule", 4, `${U}Disallow: /a\n${U}Disallow: /a`, "line 2"],
  ["invalid-utf-8", 2, Buffer.from(`${U}Disallow: /caf\xe9\xe9\n`, "latin1"), "UTF-8"],
  ["utf-16", 1, Buffer.from(`\ufeff${U}`, "utf16le"), "UTF-8"],
  ["utf-16", 1, Buffer.from(U, "utf16le"), "byte order mark"],
  ["html-page", 1, "\n<!DOCTYPE html>\n<p>Not: found</p>\nsorry", "404"],
  ["past-google-limit", 3, `${U}# ${"é".repeat(256_000)}\nDisallow: /a\nDisallow: /b`, "500 KiB"],
  ["past-max-bytes", 1, `${U}#${"x".repeat(3_000_000)}`, "limit"],
];

it.each(CASES)("%s on line %i", (code, line, body, text) => {
  expect(found(body)).toMatchObject([
    { code, severity: SEVERITIES[code], line, message: expect.stringContaining(text) },
  ]);
});

it.each(CASES)("lintFileFormat gives %s only if it is about the whole file", (code, _, body) => {
  const isWholeFile = ["html-page", "utf-16", "binary-file", "past-max-bytes"].includes(code);
  expect(lintFileFormat(body)).toEqual(isWholeFile ? found(body) : []);
});

it.each([lintRobotsTxt, lintFileFormat])("%o refuses an unknown option", (lint) => {
  expect(() => lint("", { maxbytes: 1 })).toThrow(mistake("invalid-option", "maxBytes"));
});

it("documents every code with its severity", () => {
  const page = readFileSync(new URL("../../docs/authoring.md", import.meta.url), "utf8");
  expect(
    Object.fromEntries(
      [...page.matchAll(/^\| `([\w-]+)` \| (error|warning|info) \|/gm)].map((row) => row.slice(1)),
    ),
  ).toEqual(SEVERITIES);
});

it.each([
  "",
  `\ufeff# ours\r\nuser-agent : *  # all\r\nDISALLOW:/old files/\r\nAllow: /a,b\r\nDisallow:\r\nCrawl-delay: 0.5\r\nHost: example.com\r\nContent-Signal: search=yes\r\n`,
  `${U}Disallow: /a\nAllow: /a/b\nDisallow: /*7F\nAllow: /c\nUser-agent: abot\nUser-agent: bbot\nDisallow: /\nSitemap: https://example.com/s.xml`,
  `${U}Disallow: /a\nUser-agent: abot\nAllow: /`,
  "User-agent: a\nUser-agent: b\nDisallow: /x\nUser-agent: a\nAllow: /x",
  "User-agent: a\nCrawl-delay: 1\nUser-agent: b\nDisallow:",
  `${U}Allow: /*/\nAllow: */`,
  `${U}Allow: //a/b\nDisallow: /`,
  "# padded\n\0\0\0",
  `${U}Disallow: /\u0645\u06cc\u200c\u0634 # \u200b`,
  `${U}Content-Signal: search=yes,ai-train=no,use=reference\nContent-Usage: /a/ train-ai=n;x=1, other=y`,
  `${U}Allow: /*%2F?\nAllow: /?%2F?`,
])("finds nothing in a sound file %#", (body) => {
  expect(found(body)).toEqual([]);
});

it.each([
  [`${U}Disallow: /\nAllow: /a`, '"/a" is allowed in rfc9309 mode but disallowed in legacy'],
  [`${U}Disallow: /%7Ea`, null],
  [`${U}Disallow: /a b`, '"/a%20b" is disallowed in rfc9309 mode but allowed in google'],
  [`${U}Allow: /a/index.html\nDisallow: /`, '"/a/" is disallowed in rfc9309 mode but allowed in google'],
])("shows where the modes disagree on %j", (body, text) => {
  expect(lintRobotsTxt(body).map(({ message }) => message)).toEqual(
    text ? [expect.stringContaining(text)] : [],
  );
});

it.each(["/ $", "/\x01$", "/a\tb", "/\\", "/.", "/a/%2E.", "/a/../b", "/a/.$", "/a/.?b"])(
  "judges %j by a path that the URL parser leaves alone",
  (path) => {
    const own = `Disallow: ${path}\n`;
    expect(found(`${U}${own}Allow: /$\nAllow: /ab\nUser-agent: abot\n${own}`)).toEqual([]);
    expect(found(`${U}${own}Allow: /`)).toEqual([]);
  },
);

it("judges a rule for dot files like any other", () => {
  expect(lintRobotsTxt(`${U}Disallow: /.`)).toEqual([]);
  expect(found(`${U}Disallow: /.\nAllow: /.`)).toMatchObject([{ code: "rule-never-wins", line: 2 }]);
  expect(found(`${U}Disallow: /.\nUser-agent: abot\nDisallow: /a`)).toMatchObject([
    { code: "drops-wildcard-rules", line: 3 },
  ]);
});

it("compares any number of small groups", () => {
  const text = fill(500_000, (n) => `User-agent: b${n}\nDisallow: /`, "");
  expect(found(`${text}Disallow: /`).map(({ code }) => code)).toEqual(["redundant-rule"]);
});

it("says when it stops comparing rules", () => {
  const text = fill(200_000, (n) => `Disallow: /${(n + 2 ** 17).toString(2).replace(/./g, "*$&")}`);
  expect(found(text).map(({ code }) => code)).toContain("analysis-incomplete");
});

it("calls a rule useless only if no URL is decided by it", async () => {
  let useless = 0;
  await fc.assert(
    fc.property(fields, fc.array(url, { minLength: 10, maxLength: 20 }), (list, urls) => {
      const text = render(list.filter(({ key }, index) => index === 0 || key !== "User-agent"));
      const lines = lintRobotsTxt(text)
        .filter(({ code }) => /never-wins|redundant/.test(code))
        .map(({ line }) => line);
      useless += lines.length;
      const robots = parseRobotsTxt(text);
      for (const one of urls) expect(lines).not.toContain(robots.explain(one, "abot").rule?.line);
    }),
  );
  expect(useless).toBeGreaterThan(100);
});

it("misses no rule in a group that repeats them all", async () => {
  await fc.assert(
    fc.property(fc.array(rule, { minLength: 1, maxLength: 4 }), (rules) => {
      const text = `${U}${render(rules)}User-agent: abot\n${render(rules)}`;
      expect(found(text).map(({ code }) => code)).not.toContain("drops-wildcard-rules");
    }),
  );
});

it("never throws, and keeps a site's control characters out of messages", async () => {
  await fc.assert(
    fc.property(fc.oneof(messyFile, fc.uint8Array()), fc.constantFrom(...MODES), (body, mode) => {
      expect(
        lintRobotsTxt(body, { mode })
          .map(({ message }) => message)
          .join(),
      ).not.toMatch(/\p{Cc}/u);
    }),
  );
});

it.runIf(hasData("robots"))("has no warning for most real files", () => {
  const sites = listData("robots");
  const sound = sites.filter((site) =>
    lintRobotsTxt(readData("robots", site)).every(({ severity }) => severity === "info"),
  );
  expect(sound.length / sites.length).toBeGreaterThan(0.85);
});

it.each([
  [String.raw`User-agent: *\nDisallow: /cart\n`, "several-fields", ["User-agent: *\nDisallow: /cart"]],
  ['"User-agent: *" \n"Disallow: /cart" ', "ignored-rule", ["User-agent: *", "Disallow: /cart"]],
  ["{\\rtf1\\ansi\n\\f0 User-agent: *\\\nDisallow: /cart}", "binary-file", [undefined]],
])("a file saved as %j is an error", (text, code, fixes) => {
  const errors = lintRobotsTxt(text).filter(({ severity }) => severity === "error");
  expect(errors.map((finding) => [finding.code, finding.fix])).toEqual(fixes.map((fix) => [code, fix]));
});
