import { expect, it } from "vitest";
import * as portable from "../../dist/index.js";
import * as node from "../../dist/node/index.js";

// A bundled dependency may bring one build into a process that imports the other.
it.each([
  ["Node", node, portable],
  ["portable", portable, node],
])("decides with rules that the %s build parsed", (_, parser, decider) => {
  const robots = parser.parseRobotsTxt(
    "User-agent: *\nDisallow: /b\nContent-Signal: search=no\n\nUser-agent: __usage_ai-training\nDisallow: /",
  );
  for (const given of [robots, robots.forAgent("abot")]) {
    expect(decider.decide({ url: "/a", agent: "abot", robots: given })).toMatchObject({
      crawl: true,
      usage: { training: "disallowed", search: "disallowed" },
    });
  }
});
