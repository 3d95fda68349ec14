import { expect, it } from "vitest";
import { parseMetaRobots } from "../../src/entries/index.js";

it("reads past 100,000 nested tags and metas", () => {
  const html = `${"<div><svg></math><meta name=robots content=all>".repeat(100_000)}<meta name=robots content=noindex>`;
  expect(parseMetaRobots(html, "abot").index).toBe(false);
});

it("says when a page is over the limit", () => {
  expect(parseMetaRobots(new Uint8Array(2 ** 27 + 1), "abot").truncated).toBe(true);
});
