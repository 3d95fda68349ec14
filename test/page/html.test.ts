import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseMetaRobots, parseMetaTags } from "../../src/entries/index.js";
import { findMetas } from "../../src/page/html-metas.js";
import { joined } from "../support/arbitraries.js";
import { hasData, listData, readData } from "../support/outside-data.js";
import { parse5Metas } from "../support/parse5-metas.js";

const META = "<meta name=robots content=noindex>";
const counts = (html) => !parseMetaRobots(html, "abot").index;
const browserCounts = (html) => !parseMetaTags(parse5Metas(html), "abot").index;

it.each([
  ['<META NAME="robots" CONTENT="noindex">', true],
  ["<meta content = 'no&#105;ndex' title='>' name\n=\n'&#x52;obots'/>", true],
  ['<meta name="rob&#111;ts" name="x" content="noindex" content="all">', true],
  ['<p>name=<meta a=name name=" abot " content=none>', true],
  ['<meta a=b" c=">" name=robots content=noindex>', true],
  ['<meta title="name=" name="robots" content="noindex"><metadata><meta name=x>', true],
  [`<body><p>${META}`, true],
  [`<noscript>${META}</noscript>`, true],
  [`<template></template>${META}`, true],
  [`<svg><title/>${META}`, true],
  [`<div><svg></div><script>${META}</script>`, false],
  [`<svg><foreignObject><style>${META}</style>`, false],
  [`<math><mi><textarea>${META}`, false],
  [`<svg><svg></svg><style>${META}`, true],
  [`<svg/><style>${META}`, false],
  [`<math><style>${META}`, true],
  [`<math><math></math><style>${META}`, true],
  [`<svg><g><style>${META}`, true],
  [`<script></script><script></script>${META}<p>`, true],
  [`<svg><desc/><style>${META}`, true],
  [`<svg><desc><template></svg>${META}`, false],
  [`<![CDATA[ > ${META}`, true],
  [`<script><!-- </script>${META}`, true],
  [`<script><!-- <script></script> ${META} --></script>`, false],
  [`<script><!-- <script> --></script>${META}`, true],
  [`<script/>${META}`, false],
  [`<!-- ${META}`, false],
  [`<a title="${META}">`, false],
  [`<template><template></template>${META}</template>`, false],
  [META.slice(0, -1), false],
  ...["script", "style", "textarea", "title", "iframe", "xmp", "noframes", "plaintext"].map((tag) => [
    `<${tag}>${META}</${tag}>`,
    false,
  ]),
])("%s", (html, expected) => {
  expect([counts(html), browserCounts(html)]).toEqual([expected, expected]);
});

// docs/pages.md lists these. One that stops differing fails the test.
it.each([
  ["a frameset document", `<frameset></frameset>${META}`],
  ["a select", `<select>${META}`],
  ["CDATA in SVG", `<svg><![CDATA[ > ${META} ]]>`],
  ["a quoted > in an end tag", `</p a="> ${META}">`],
  ["SVG left open by an end tag that is not a block or a phrase", `<a><svg></a><style>${META}`],
])("counts a meta that parse5 drops: %s", (_, html) => {
  expect([counts(html), browserCounts(html)]).toEqual([true, false]);
});

it("closes an empty script in XHTML alone", () => {
  const names = (html) => findMetas(html, html.length, true).map(({ name }) => name);
  expect([names(`<title/><script/>${META}`), names(`<script>${META}</script>`)]).toEqual([["robots"], []]);
});

it("reads bytes in UTF-8, UTF-16 and a legacy encoding", () => {
  const html = `<title>é</title>${META}`;
  expect(
    [Buffer.from(html), Buffer.from(html, "latin1"), Buffer.from(`\ufeff${html}`, "utf16le")].map(counts),
  ).toEqual([true, true, true]);
});

it("finds the metas that parse5 finds in tag soup", async () => {
  const tags =
    "script style title textarea template noscript iframe xmp noembed p div b table tr head body html".split(
      " ",
    );
  const soup = joined(
    [
      ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
      ...Array(4)
        .fill([
          "<meta name=robots content=a>",
          "<META CONTENT='b, c' NAME=\"ABot\"/>",
          "<meta name='&#114;obots' content=d&amp;e>",
        ])
        .flat(),
      ...[
        "<meta ",
        "name=",
        "name=robots ",
        "content=f ",
        "<!--",
        "-->",
        "--!>",
        "<!-->",
        "<![CDATA[",
        "]]>",
        "<?",
        "<!",
        "<a b=",
        '"',
        "'",
        "<",
        ">",
        "/",
        " ",
        "x",
        "<script ",
        "<SCRIPT/>",
      ],
      ...["<svg><title>t</title><g/></svg>", "<svg><style/></svg>", "<math><mi>x</mi></math>", "<svg/>"],
    ],
    14,
  );
  const numRuns = Math.min(5 * fc.readConfigureGlobal().numRuns, 1e6);
  let found = 0;
  await fc.assert(
    fc.property(soup, (html) => {
      // The listed exception: an end tag with attributes.
      fc.pre(!/<\/[a-z][^>]*["']/i.test(html));
      const { directives } = parseMetaRobots(html, "abot");
      expect(directives).toEqual(parseMetaTags(parse5Metas(html), "abot").directives);
      if (directives.length > 0) found++;
    }),
    { numRuns },
  );
  expect(found).toBeGreaterThan(numRuns / 5);
});

it.runIf(hasData("pages"))("finds the metas that parse5 finds in real pages", () => {
  const tidy = (metas) => metas.map(({ name, content }) => [name, content?.replace(/\r\n?/g, "\n")]);
  for (const name of listData("pages")) {
    const bytes = readData("pages", name);
    const expected = parse5Metas(bytes.toString());
    expect(tidy(findMetas(bytes.toString(), Number.POSITIVE_INFINITY)), name).toEqual(tidy(expected));
    expect(parseMetaRobots(bytes, ["googlebot", "bingbot"]), name).toEqual(
      parseMetaTags(expected, ["googlebot", "bingbot"]),
    );
  }
});
