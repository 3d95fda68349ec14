import { deepEqual, equal } from "node:assert/strict";
import { randomInt } from "node:crypto";
import { it } from "vitest";
import { writeRobotsTxt } from "../../src/entries/authoring.js";
import { lintRobotsTxt, parseRobotsTxt, RobotsPolicyError } from "../../src/entries/index.js";
import { naiveExplain } from "../support/naive-robots.js";
import { fuzz, mutate, pick } from "./fuzz.js";

const PATHS = ["", "cart", "cart/help", "*.pdf$", "a b#c", "*?sort=", "caf%C3%A9/", "a?b=/c:d"];
const some = (most, make) => Array.from({ length: randomInt(most + 1) }, make);
const path = () => `/${mutate(PATHS)}`;
/** A path as the writer's documentation says that it is read. */
const meant = (text) => text.toWellFormed().replace(/[^!-~]|#|%(?=[\da-f]?(?:\*|$))/giu, encodeURIComponent);

it("the writer refuses a policy, or writes a clean file that means the same", () =>
  fuzz(
    "write",
    () => ({
      general: { agents: ["*"], allow: some(2, path), disallow: some(3, path) },
      named: {
        agents: [pick(["abot", "abot", mutate(["abot"])])],
        allow: some(1, path),
        disallow: some(2, path),
      },
      sitemaps: some(1, () => `https://example.com/${mutate(PATHS)}`),
    }),
    ({ general, named, sitemaps }) => {
      let text = "";
      try {
        text = writeRobotsTxt({ groups: [general, named], sitemaps });
      } catch (error) {
        if (error instanceof RobotsPolicyError) return;
        throw error;
      }
      deepEqual(
        lintRobotsTxt(text).filter(({ severity }) => severity !== "info"),
        [],
      );
      const robots = parseRobotsTxt(text);
      equal(robots.sitemaps.length, sitemaps.length);
      if (named.agents[0] === "*") return;
      const rules = ["allow", "disallow"].flatMap((type) =>
        general[type].map((each) => `${type}: ${meant(each)}`),
      );
      const plain = ["User-agent: *", ...rules].join("\n");
      for (const each of [...general.allow, ...general.disallow]) {
        for (const filler of ["", "z", "/", "?", "%20"]) {
          const url = `https://example.com${meant(each).replace(/\$$/, "").replaceAll("*", filler)}${filler}`;
          equal(robots.isAllowed(url, "*"), naiveExplain(plain, "other", url, "rfc9309").allowed, url);
        }
      }
    },
  ));
