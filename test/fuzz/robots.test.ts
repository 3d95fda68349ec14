import { deepEqual } from "node:assert/strict";
import { it } from "vitest";
import google from "../../fixtures/google.json";
import legacy from "../../fixtures/legacy.json";
import rfc9309 from "../../fixtures/rfc9309.json";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { MODES } from "../support/arbitraries.js";
import { naiveExplain } from "../support/naive-robots.js";
import { fuzz, mutate, pick } from "./fuzz.js";

const cases = [google, legacy, rfc9309].flatMap((sections) => Object.values(sections).flat());

it("damaged files and URLs get the naive matcher's answer", () =>
  fuzz(
    "robots.txt",
    () => {
      const { robots, allowed, disallowed } = pick(cases);
      return {
        text: mutate([robots, robots, pick(cases).robots]),
        url: mutate([...allowed, ...disallowed]),
        mode: pick(MODES),
      };
    },
    ({ text, url, mode }) => {
      const expected = naiveExplain(text, "examplebot", url, mode);
      const rules = parseRobotsTxt(text, { mode }).forAgent("examplebot");
      for (const { allowed, rule } of [rules.explain(url), rules.explain(url)])
        deepEqual([allowed, rule], [expected.allowed, expected.rule]);
    },
  ));
