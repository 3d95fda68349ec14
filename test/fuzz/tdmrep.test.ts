import { deepEqual, equal } from "node:assert/strict";
import { it } from "vitest";
import { parseRobotsTxt } from "../../src/entries/index.js";
import { readTdmRules, TdmRep } from "../../src/usage/tdmrep.js";
import { fuzz, mutate, pick } from "./fuzz.js";

const LOCATIONS = [
  "/",
  "/a/",
  "/*.pdf$",
  "/a/*/c",
  "/%61/b",
  "/caf%C3%A9",
  "/ツ",
  "/a?b=/",
  "https://example.com/a",
];
const PATHS = ["/", "/a/b/c", "/a/b.pdf", "/café", "/%E3%83%84", "/a?b=%2F"];
const VALUES = [1, 1, 0, 0, "1", 2, null];

function generate() {
  const rules = [1, 2, 3].map(() => ({ location: mutate(LOCATIONS), "tdm-reservation": pick(VALUES) }));
  const text = JSON.stringify(rules);
  return [pick([text, text, mutate([text])]), `https://example.com/${mutate(PATHS).replace(/^\/+/, "")}`];
}

/** A location that one robots.txt line can hold as it is. */
const fitsOneLine = ({ location }) => /^[!-"$-~]*$/.test(location);

it("any text parses, survives the store, and is decided by its first matching rule", () =>
  fuzz("tdmrep.json", generate, ([text, url]) => {
    const rules = readTdmRules(text);
    deepEqual(readTdmRules(JSON.stringify(rules)), rules);
    const [signal] = new TdmRep(rules).signals(url);
    if (!rules.every(fitsOneLine) || URL.parse(url)?.pathname === "/robots.txt") return;
    const first = rules.find(
      ({ location }) => !parseRobotsTxt(`User-agent: *\nDisallow: ${location}`).isAllowed(url, "a"),
    );
    equal(signal?.statement.training, ["allowed", "disallowed"][first?.["tdm-reservation"]]);
  }));
