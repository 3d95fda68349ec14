import { expect, it } from "vitest";
import { parseMetaRobots } from "../../src/entries/index.js";
import { runNode } from "../support/run.js";

it("reads past 100,000 nested tags and metas", () => {
  const html = `${"<div><svg></math><meta name=robots content=all>".repeat(100_000)}<meta name=robots content=noindex>`;
  expect(parseMetaRobots(html, "abot").index).toBe(false);
});

it("says when a page is over the limit", () => {
  expect(parseMetaRobots(new Uint8Array(2 ** 27 + 1), "abot").truncated).toBe(true);
});

it.each([
  ["one long meta", 'parseMetaRobots(`<meta name=robots content="` + fill("a,") + `noindex">`, "a").index'],
  [
    "character references",
    'parseMetaRobots(`<meta name=robots content="` + fill("&lt") + `,noindex">`, "a").index',
  ],
  [
    "many metas",
    'parseMetaRobots(fill("<meta name=a content=b>") + "<meta name=a content=none>", "a").index',
  ],
  ["nested SVG", 'parseMetaRobots(fill("<svg>") + "<meta name=a content=none>", "a").index'],
  ["a header", 'parseXRobotsTag(fill("a,") + "noindex", "a").index'],
])("reads 16 MB of %s in a 128 MB heap", async (_, expression) => {
  const script = `import { parseMetaRobots, parseXRobotsTag } from "robots-policy";
    const fill = (text) => text.repeat(16e6 / text.length);
    console.log(${expression});`;
  expect(await runNode(["--max-old-space-size=128", "--input-type=module", "-e", script])).toMatchObject({
    code: 0,
    stdout: "false\n",
  });
});
