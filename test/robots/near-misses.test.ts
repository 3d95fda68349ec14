// Inputs that differ by one character from those that a shortcut takes. Random files seldom hold them.

import { describe, expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { Lines } from "../../src/robots/syntax/lines.js";
import { dialectOf } from "../../src/robots/syntax/modes.js";
import { MODES } from "../support/arbitraries.js";
import { naiveExplain } from "../support/naive-robots.js";

/** The deciding rule, from the first check and from the full index. */
function decidingRules(text, path, mode = "rfc9309") {
  const rules = parseRobotsTxt(text, { mode }).forAgent("abot");
  return [rules.explain(path).rule, rules.explain(path).rule];
}

describe.each(MODES)("%s mode", (mode) => {
  function expectNaiveRule(text, path) {
    const { rule } = naiveExplain(text, "abot", path, mode);
    expect(decidingRules(text, path, mode), `${text} on ${path}`).toEqual([rule, rule]);
  }

  it.each([
    "Disabled: /a",
    "Mail-agent: abot",
    "Below: /a",
    "Roadmap: /a",
    "Siteurl: /a",
    "Noindex /a /b",
    "Noindex",
  ])("does not take %j for a key of the same shape", (line) => {
    const lines = new Lines(`${line}\n`, dialectOf(mode));
    expect(lines.kindOf(0)).toBe(lines.read(0).kind);
  });

  it.each(["abot", "\tabot", "  abot", " \u00a0abot", "xabot", "x*", "*"])(
    "reads the agent line %j",
    (value) => {
      expectNaiveRule(`User-agent:${value}\nDisallow: /a\n`, "/a");
    },
  );

  it("tells an escape in normal form from every near miss", () => {
    const digits = [..."/023789:?@AFGafg"];
    for (const high of digits) {
      for (const low of digits) {
        const written = `/A%${high}${low}`;
        for (const path of [written, written.toUpperCase(), `/A%25${high}${low}`, "/Ap"])
          expectNaiveRule(`User-agent: *\nDisallow: ${written}\n`, path);
      }
    }
  });

  it("does not take a BOM inside a line for the file's own", () => {
    expectNaiveRule("User-agent: *\nDisallow: \ufeff/a\n", "/a");
  });
});

it.each([
  ["/%61", "/ab"],
  ["/a?b/c", "/a?b/cde"],
  ["/a?b:c", "/a?b%3Acde"],
])("reports %s as the site wrote it", (pattern, path) => {
  const rule = { type: "disallow", pattern, line: 2 };
  expect(decidingRules(`User-agent: *\nDisallow: ${pattern}`, path)).toEqual([rule, rule]);
});

it("takes no other escape in a query for a colon", () => {
  expect(decidingRules("User-agent: *\nDisallow: /a?b:", "/a?b%20")).toEqual([undefined, undefined]);
});
