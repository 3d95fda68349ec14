import { equal } from "node:assert/strict";
import { it } from "vitest";
import { parseXRobotsTag } from "../../src/entries/index.js";
import { fuzz, mutate } from "./fuzz.js";

const SEEDS = [
  "noarchive, abot: noindex, nofollow, bbot: nosnippet",
  "bbot: unavailable_after: Fri, 05 Mar 2027 10:00:00 GMT, none",
  "max-snippet: 20, max-image-preview:none max-video-preview=3",
  'futurerule: 5, ai-training:disallow; "all"',
];

it("no damage before or after a noindex line hides it", () =>
  fuzz(
    "X-Robots-Tag",
    () => [mutate(SEEDS), "noindex", mutate(SEEDS)],
    (lines) => {
      equal(parseXRobotsTag(lines, "abot").index, false);
      equal(parseXRobotsTag(lines.join(", "), "abot").index, false);
    },
  ));
