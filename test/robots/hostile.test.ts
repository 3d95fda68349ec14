import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import {
  BULKY_FILES,
  fill,
  LONG_PATH,
  MIB,
  manyWildcards,
  SHORT_PATH,
  WILDCARD_FILES,
} from "../support/hostile.js";

// `npm run bench -- hostile` times these files.
it.each([
  ["/*a*a*…*b", "too-complex"],
  ["/*aa<n>b", "no-matching-rule"],
  ["/*a…ab, long pieces", "too-complex"],
  ["/a…a*b", "no-matching-rule"],
  ["/*a*aa*a…, all distinct", "too-complex"],
  ["/*<n>$", "rule"],
  ["/*é<n>, escaped", "no-matching-rule"],
  ["one rule of a million wildcards", "too-complex"],
])("answers 512 KiB of %s with %s, every time", (name, reason) => {
  const robots = parseRobotsTxt(WILDCARD_FILES[name](MIB / 2));
  expect(robots.forAgent("examplebot").explain(LONG_PATH).reason).toBe(reason);
  for (const path of [LONG_PATH, LONG_PATH.slice(0, 1024), LONG_PATH.slice(0, 128)]) {
    const rules = robots.forAgent("examplebot");
    const first = rules.explain(path);
    expect(first.allowed).toBe(first.reason !== "too-complex");
    expect([rules.explain(path), rules.explain(path)]).toEqual([first, first]);
  }
});

it("refuses even a short URL that reaches tens of thousands of wildcards, from the first check on", () => {
  const reasons = [MIB / 16, 2 * MIB].flatMap((size) => {
    const { explain } = parseRobotsTxt(manyWildcards(size)).forAgent("a");
    return [SHORT_PATH, SHORT_PATH].map((path) => explain(path).reason);
  });
  expect(reasons).toEqual(["rule", "rule", "too-complex", "too-complex"]);
});

it("is not changed by a check that was interrupted", () => {
  const rules = parseRobotsTxt(`${WILDCARD_FILES["/*a*a*…*b"](MIB / 8)}Disallow: /*secret`).forAgent("a");
  // The first of these are cut off while the index is built, and the later ones in the search.
  for (let round = 0; round < 20; round++) {
    const context = { check: () => rules.isAllowed(LONG_PATH) };
    expect(() => runInNewContext("for (;;) check()", context, { timeout: 1 + round })).toThrow("timed out");
    if (round > 2) expect(rules.explain("/x/secret").rule?.pattern).toBe("/*secret");
  }
});

it("refuses a check past the budget, and answers the next one", () => {
  const rules = parseRobotsTxt(`${WILDCARD_FILES["/*a…ab, long pieces"](MIB)}Disallow: /aa*b`).forAgent(
    "examplebot",
  );
  expect(rules.explain(LONG_PATH)).toEqual({ allowed: false, reason: "too-complex" });
  expect(rules.isAllowed(LONG_PATH)).toBe(false);
  expect([rules.explain("/aab").rule.pattern, rules.isAllowed("/aaa")]).toEqual(["/*aab", true]);
});

it.each([
  ["pieces that start with an escape", "%2Fb", LONG_PATH],
  ["escapes that no piece can take", "bq", `/${"a".repeat(300)}?${"%2F%3A".repeat(2500)}`],
])("is not made too complex by %s", (_, piece, path) => {
  const rules = Array.from({ length: 300 }, (_, n) => `Disallow: /${"a".repeat(n)}*${piece}\n`).join("");
  expect(parseRobotsTxt(`User-agent: *\n${rules}`).explain(path, "a").reason).toBe("no-matching-rule");
});

it("finds the one match among 100,000 wildcard rules", () => {
  const robots = parseRobotsTxt(fill(2 * MIB, (n) => `Disallow: /*aa${n}b`));
  expect(robots.explain(`${LONG_PATH.slice(0, 16_000)}77777b`, "a").rule).toMatchObject({ line: 77_779 });
});

it.each([
  ["agents that share rules", "/77", false],
  ["one line", "/xxx", true],
  ["one line of blanks", "/", true],
  ["empty lines", "/a", false],
  ["groups to merge", "/77", false],
])("reads 2 MiB of %s", (name, path, allowed) => {
  const rules = parseRobotsTxt(BULKY_FILES[name](2 * MIB)).forAgent("examplebot");
  expect([rules.isAllowed(path), rules.isAllowed(path)]).toEqual([allowed, allowed]);
});

it.each(["", "*z"])("keeps the rule ending in %j that outgrows the builder's buffer", (tail) => {
  const filler = Array.from({ length: 17 }, (_, n) => `Disallow: /${n}${"x".repeat(15_000)}\n`).join("");
  // One of these lengths ends exactly where the scratch memory does.
  for (let length = 6450; length < 6800; length++) {
    const pattern = `/${"y".repeat(length)}${tail}`;
    const rules = parseRobotsTxt(`User-agent: *\n${filler}Disallow: ${pattern}`).forAgent("abot");
    expect(rules.explain(pattern).rule).toEqual({ type: "disallow", pattern, line: 19 });
  }
});
it("answers a first check that too many rules could match to sift them", () => {
  const rule = { type: "allow", pattern: "/a", line: 30_002 };
  const rules = parseRobotsTxt(`User-agent: *\n${"Disallow: /a\n".repeat(30_000)}Allow: /a`).forAgent("abot");
  expect([1, 2].map(() => rules.explain("/a").rule)).toEqual([rule, rule]);
});
it.each([262_128, 262_130, 262_131, 262_140, 300_000])(
  "reads a rule after %i emoji, whose UTF-8 may not fit the shared buffer",
  (count) => {
    const robots = parseRobotsTxt(`#${"😀".repeat(count)}\nUser-agent:*\nAllow:/a`);
    expect(robots.explain("/a", "a").rule).toEqual({ type: "allow", pattern: "/a", line: 3 });
  },
);

it("keeps each of many small files' rules apart, though they share buffers", () => {
  const sites = Array.from({ length: 500 }, (_, n) => {
    const rules = parseRobotsTxt(
      `User-agent: *\nDisallow: /*${n}x\nDisallow: /${"y".repeat(n * 3)}z`,
    ).forAgent("abot");
    for (const _ of [1, 2]) rules.isAllowed("/");
    return rules;
  });
  for (const [n, rules] of sites.entries()) {
    const paths = [`/a${n}x`, `/${"y".repeat(n * 3)}z`, `/${"y".repeat(n * 3 + 3)}z`];
    expect(paths.map((path) => rules.explain(path).rule?.line)).toEqual([2, 3, undefined]);
  }
});
