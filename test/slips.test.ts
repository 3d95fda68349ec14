// A caller's slip is read as meant, or refused with a message that names the value.

import { get } from "node:http";
import { inspect } from "node:util";
import { expect, it } from "vitest";
import {
  decide,
  lintRobotsTxt,
  parseMetaRobots,
  parseMetaTags,
  parseRobotsTxt,
  parseXRobotsTag,
  readExtensions,
} from "../src/entries/index.js";
import { localClient } from "./support/clients.js";
import { mistake } from "./support/errors.js";
import { answer, startSite } from "./support/sites.js";

const CART = "User-agent: *\nDisallow: /cart";
const page = { url: "/", agent: "abot" };

it("does not take an unreachable robots.txt for one without rules", async () => {
  const site = await startSite({ "/robots.txt": answer(503) });
  const robots = await localClient().robots(site.url());
  expect(() => decide({ ...page, robots })).toThrow(mistake("invalid-argument", "got undefined"));
});

it.each([
  [() => decide({ ...page, robots: null }), "invalid-argument", "got null"],
  [() => decide({ ...page, robots: Promise.resolve() }), "invalid-argument", "Promise"],
  [() => decide({ ...page, robotsTxt: CART }), "invalid-option", '"robotsTxt"; the nearest is "robots"'],
  [() => decide({ ...page, header: "noindex" }), "invalid-option", 'the nearest is "headers"'],
  [() => decide({ url: "/" }), "invalid-agent", "got undefined"],
  [() => decide({ ...page, headers: Promise.resolve(new Headers()) }), "invalid-argument", "Promise"],
  [() => decide({ ...page, headers: new Set(["noindex"]) }), "invalid-argument", '"noindex"'],
  [() => decide({ ...page, headers: 404 }), "invalid-argument", "404"],
  [() => parseRobotsTxt("", { maxbytes: 1 }), "invalid-option", '"maxBytes"'],
  [() => lintRobotsTxt("", { Mode: "google" }), "invalid-option", '"mode"'],
  [() => parseRobotsTxt("").forAgent("a", { wildcard: false }), "invalid-option", '"wildcardGroup"'],
  [() => parseRobotsTxt("").forAgent("a", { wildcardGroup: "false" }), "invalid-option", '"false"'],
  [() => parseMetaRobots("", "a", { type: "text/html" }), "invalid-option", '"contentType"'],
  [() => parseMetaRobots("", "a", { contentType: ["text/html"] }), "invalid-option", "Array"],
  [() => parseRobotsTxt("https://example.com/robots.txt", Buffer.from(CART)), "invalid-option", "Buffer"],
  [() => parseRobotsTxt(CART, new URL("https://example.com/robots.txt")), "invalid-option", "URL"],
  [() => parseMetaTags(['<meta name="robots" content="noindex">'], "a"), "invalid-argument", "<meta"],
  [() => parseMetaTags([{ name: "meta", attribs: { name: "robots" } }], "a"), "invalid-argument", "Each tag"],
  [() => readExtensions(CART), "invalid-argument", "User-agent"],
])("refuses %s", (call, code, text) => {
  expect(call).toThrow(mistake(code, text));
});

it("takes null for no options", () => {
  expect(parseRobotsTxt(CART, null).forAgent("a", null).isAllowed("/cart")).toBe(false);
});

it("has methods that work as callbacks", () => {
  const robots = parseRobotsTxt(CART, { url: "https://example.com/robots.txt" });
  const { isAllowed, explain } = robots.forAgent("a");
  const urls = ["/a", "/cart", "https://other.example/"].filter(robots.covers);
  expect([urls.filter(isAllowed), urls.map(explain)[1].rule.line]).toEqual([["/a"], 2]);
});

it("reads headers in every usual form", async () => {
  const fields = { "Accept-Ranges": "none", "X-Robots-Tag": "noindex", "Content-Signal": "search=no" };
  const site = await startSite({ "/": answer(200, "", fields) });
  const message = await new Promise((resolve) => get(site.url(), resolve));
  const lines = Object.entries(fields).map((pair) => pair.join(": "));
  for (const headers of [
    new Response("", { headers: fields }),
    new Map(Object.entries(fields)),
    message.resume(),
    message.rawHeaders,
    { headers: () => fields },
    { status: 200, headers: fields },
    lines,
    `HTTP/1.1 200 OK\r\n${lines.join("\r\n")}\r\n`,
  ]) {
    expect(decide({ ...page, headers })).toMatchObject({
      listing: "none",
      follow: true,
      usage: { search: "disallowed" },
    });
  }
});

it.each([
  ["X-Robots-Tag: noindex", false],
  [["x-robots-tag : abot: noindex"], false],
  ["X-Robots-Tag: bbot: nofollow, noindex", false],
  ["X-Robots-Tag: bbot: noindex", true],
  [["Accept-Ranges", "none"], true],
  ["Accept-Ranges: none", true],
  [["no-such-rule", "noindex"], false],
])("reads the header %j", (header, index) => {
  expect(parseXRobotsTag(header, "abot").index).toBe(index);
});

it("gives a licence at the end of the file to agents that have none", () => {
  const robots = parseRobotsTxt(
    `${CART}\n\nUser-agent: b\nLicense: https://example.com/b\nDisallow: /\n\nLicense: https://example.com/all`,
  );
  expect(readExtensions(robots, "a").licenses).toEqual([{ url: "https://example.com/all", line: 8 }]);
});

it("shows what it holds when it is logged", () => {
  const robots = parseRobotsTxt(`${CART}\nCrawl-delay: 2\nSitemap: https://example.com/map.xml`);
  expect(inspect(robots)).toMatch(/\/cart.*map\.xml/s);
  expect(inspect(robots.forAgent("a"))).toMatch(/group: '\*'.*crawl-delay/s);
});
