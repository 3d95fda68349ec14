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
  [`<svg></i><style>${META}`, true],
  [`<select><title><select>${META}`, true],
  [`<div><svg></div><style><!--</style>${META}`, true],
  [`<svg><![CDATA[ > <!-- ]]>${META}`, true],
  [`</p a="><!--">${META}`, true],
  [`<template><col><style></template>${META}`, true],
  [`<svg><font color=red><style><!--</style>${META}`, true],
  [`<svg></i><style>a{}</style><!-- ${META} -->`, false],
  [`<select><option>a</select><svg><path></svg><script>"${META}"</script>`, false],
  [`<svg><foreignObject><style>${META}</style>`, false],
  [`<math><mi><textarea>${META}`, false],
  [`<svg><svg></svg><style>${META}`, true],
  [`<svg/><style>${META}`, false],
  [`<math><style>${META}`, true],
  [`<math><math></math><style>${META}`, true],
  [`<svg><g><style>${META}`, true],
  [`<script></script><script></script>${META}<p>`, true],
  [`<svg><desc/><style>${META}`, true],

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
  ["a script after SVG that was left open", `<div><svg></div><script>${META}</script>`],
  ["HTML inside SVG", `<svg><desc><template></svg>${META}`],
])("counts a meta that parse5 drops: %s", (_, html) => {
  expect([counts(html), browserCounts(html)]).toEqual([true, false]);
});

it("reads a page as its Content-Type says", () => {
  const isListed = (html, contentType) => parseMetaRobots(html, "abot", { contentType }).index;
  const types = ["application/xhtml+xml; charset=utf-8", "text/html", null, "text/plain"];
  expect(types.map((type) => isListed(`<title/><script/>${META}`, type))).toEqual([false, true, true, true]);
  expect(types.map((type) => isListed(META, type))).toEqual([false, false, false, true]);
  expect(isListed(`<script>${META}</script>`, types[0])).toBe(true);
  expect(isListed(Buffer.from(META, "utf16le"), 'text/html; charset="UTF-16"')).toBe(false);
  expect(isListed(Buffer.from(META, "utf16le").swap16(), "text/html;charset=utf-16be")).toBe(false);
});

it("loses no meta that parse5 finds, however SVG, selects and templates are nested", async () => {
  const tags =
    "svg math select template title style script textarea xmp plaintext noscript desc mi foreignObject annotation-xml font i p div a option table td col g frameset".split(
      " ",
    );
  const parts = [
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    "<svg>",
    "<svg>",
    "<math>",
    "<select>",
    "<style/>",
    "<font color=a>",
    "<annotation-xml encoding=text/html>",
    "<mglyph>",
    "<input>",
  ];
  const soup = fc.tuple(
    joined(parts, 6),
    joined([...parts, "<!--", "<!--", "-->", "<![CDATA[", "]]>", ">", '<a b="', '</p a="', '"'], 5),
    joined(parts, 2),
  );
  const numRuns = Math.min(20 * fc.readConfigureGlobal().numRuns, 1e6);
  let found = 0;
  await fc.assert(
    fc.property(soup, (before) => {
      const html = before.join("") + META;
      if (!browserCounts(html)) return;
      found++;
      expect(counts(html)).toBe(true);
    }),
    { numRuns },
  );
  expect(found).toBeGreaterThan(numRuns / 5);
});

it("says when a page in doubt would have to be read too many times", () => {
  expect(parseMetaRobots(`<svg></i><style>${"<meta ".repeat(1000)}>`, "abot").truncated).toBe(true);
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
    const found = [];
    findMetas(bytes.toString(), Number.POSITIVE_INFINITY, false, (meta) => found.push(meta));
    expect(tidy(found), name).toEqual(tidy(expected));
    expect(parseMetaRobots(bytes, ["googlebot", "bingbot"]), name).toEqual(
      parseMetaTags(expected, ["googlebot", "bingbot"]),
    );
  }
});

it("reads every meta of a page in doubt, each once, without calling the page cut", () => {
  const metas = ["a", "b", "c"].map((rule) => `<meta name=robots content=${rule}>`);
  const page = parseMetaRobots(`${metas[0]}<svg></i><style>${metas[1]}<!--${metas[2]}`, "abot");
  expect([page.directives.map(({ name }) => name), page.truncated]).toEqual([["a", "b", "c"], undefined]);
});

it("keeps a value of thousands of character references whole", () => {
  const { directives } = parseMetaRobots(`<meta name=robots content="${"&#97;".repeat(2500)}">`, "abot");
  expect(directives[0].name).toBe("a".repeat(2500));
});

it.each([
  [`<math><annotation-xml encoding="text/html"><style><!--</style>${META}`, true],
  [`<svg><desc><p></desc></svg><style><!--</style>${META}`, true],
  ["<svg></i><plaintext></plaintext>".concat(META), true],
  [`<template></p>${META}`, false],
  [`</template><template>${META}`, false],
  [`<col></p ><svg><desc><style></style></desc></svg><script>"${META}"</script>`, false],
])("%s", (html, expected) => {
  expect([counts(html), browserCounts(html)]).toEqual([expected, expected]);
});
