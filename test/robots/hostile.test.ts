import { expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { BULKY_FILES, fill, LONG_PATH, MIB, WILDCARD_FILES } from "../support/hostile.js";

// `npm run bench -- hostile` times these files.
it.each(Object.entries(WILDCARD_FILES))("gives one steady answer for 512 KiB of %s", (_, make) => {
  const robots = parseRobotsTxt(make(MIB / 2));
  for (const path of [LONG_PATH, LONG_PATH.slice(0, 128)]) {
    const rules = robots.forAgent("examplebot");
    const first = rules.explain(path);
    expect(first.allowed).toBe(first.reason !== "too-complex");
    expect([rules.explain(path), rules.explain(path)]).toEqual([first, first]);
  }
});

it("refuses a check past the budget, and answers the next one", () => {
  const rules = parseRobotsTxt(WILDCARD_FILES["/a…a*b"](2 * MIB)).forAgent("examplebot");
  expect(rules.explain(LONG_PATH)).toEqual({ allowed: false, reason: "too-complex" });
  expect(rules.isAllowed(LONG_PATH)).toBe(false);
  expect([rules.explain("/aab").rule.pattern, rules.isAllowed("/aaa")]).toEqual(["/aa*b", true]);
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
