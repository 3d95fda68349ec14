import { deepEqual, ok } from "node:assert/strict";
import { it } from "vitest";
import google from "../../fixtures/google.json";
import legacy from "../../fixtures/legacy.json";
import rfc9309 from "../../fixtures/rfc9309.json";
import { diffRobotsTxt } from "../../src/entries/authoring.js";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { MODES } from "../support/arbitraries.js";
import { fuzz, mutate, pick } from "./fuzz.js";

const cases = [google, legacy, rfc9309].flatMap((sections) => Object.values(sections).flat());

it("the differ reports only real changes, and misses none when it says that it is exact", () =>
  fuzz(
    "diff",
    () => {
      const { robots, allowed, disallowed } = pick(cases);
      const before = mutate([robots, robots, pick(cases).robots]);
      const after = mutate([before, before, robots]);
      const paths = [...allowed, ...disallowed, ...(`${before}\n${after}`.match(/\/\S*/g) ?? [])];
      const urls = Array.from({ length: 8 }, () => `https://example.com/${mutate(paths).replace(/^\//, "")}`);
      return { before, after, urls, mode: pick(MODES) };
    },
    ({ before, after, urls, mode }) => {
      const [old, now] = [before, after].map((text) => parseRobotsTxt(text, { mode }));
      const { changes, exact } = diffRobotsTxt(before, after, { mode });
      for (const { agent, url, ...change } of changes)
        deepEqual([old.isAllowed(url, agent), now.isAllowed(url, agent)], [change.before, !change.before]);
      for (const url of exact ? urls : []) {
        const was = old.isAllowed(url, "*");
        if (was !== now.isAllowed(url, "*"))
          ok(
            changes.some((change) => change.agent === "*" && change.before === was),
            url,
          );
      }
    },
  ));
