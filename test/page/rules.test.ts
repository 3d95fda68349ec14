import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  decide,
  isFollowable,
  parseMetaRobots,
  parseMetaTags,
  parseXRobotsTag,
} from "../../src/entries/index.js";
import { joined } from "../support/arbitraries.js";
import { mistake } from "../support/errors.js";

const OPEN = {
  index: true,
  follow: true,
  archive: true,
  snippet: true,
  imageIndex: true,
  translate: true,
  indexIfEmbedded: false,
};
const effect = ({ directives: _, ...page }) => page;
const MARCH_5 = new Date("2027-03-05T10:00:00Z");

describe.each([
  ["meta", (content) => parseMetaTags([{ name: " Robots ", content }], "abot")],
  ["header", (content) => parseXRobotsTag([content], "abot")],
])("the vocabulary in a %s", (source, read) => {
  it.each([
    ["", {}],
    ["all, index, follow, archive, noodp, noydir, noyaca, nositelinkssearchbox, noai, constructor", {}],
    ["NONE", { index: false, follow: false }],
    ["noindex, index, all", { index: false }],
    ["nofollow noarchive;nosnippet", { follow: false, archive: false, snippet: false }],
    ["nocache,\u00a0noimageindex\nnotranslate", { archive: false, imageIndex: false, translate: false }],
    ['"noindex", =, indexifembedded', { index: false, indexIfEmbedded: true }],
    ["max-snippet:50, max-snippet : 20, max-snippet:-1, max-snippet:30", { maxSnippet: 20 }],
    ["max-snippet:0", { maxSnippet: 0, snippet: false }],
    ["max-snippet:-1, max-snippet:1.5, max-snippet:x1, max-video-preview:-2, max-image-preview:huge", {}],
    ["max-video-preview: 0", { maxVideoPreview: 0 }],
    ["max-image-preview:none", { maxImagePreview: "none" }],
    ["max-image-preview none, max-snippet=5", { maxImagePreview: "none", maxSnippet: 5 }],
    [
      "max-image-preview:large max-image-preview:STANDARD max-image-preview:large",
      { maxImagePreview: "standard" },
    ],
    ["max-image-preveiw:none, robots-x=none", {}],
    ["max-snippet: noindex", { index: false }],
    ["max-image-preview:, none", { index: false, follow: false }],
    ["future none", { index: false, follow: false }],
    ["noarchive: none", { index: false, follow: false, archive: false }],
    ["future=noindex", { index: false }],
    ["max-image-preview:=, none", { index: false, follow: false }],
    ["futurerule: 5, noindex", { index: false }],
    ["noindex: nofollow", { index: false, follow: false }],
    ["ai-training:disallow, nofollow", { follow: false }],
    [
      "unavailable_after: Fri, 05 Mar 2027 10:00:00 GMT, noindex",
      { unavailableAfter: MARCH_5, index: false },
    ],
    ["unavailable_after: March 5, 2027, 10:00 noindex", { unavailableAfter: MARCH_5, index: false }],
    ["unavailable_after:2027-03-05T10:00Z max-snippet:5", { unavailableAfter: MARCH_5, maxSnippet: 5 }],
    ["unavailable_after: 5 Mar 2027 05:00 GMT-05:00, future", { unavailableAfter: MARCH_5 }],
    [
      "unavailable_after: 2028-01-01, unavailable_after: 2027-03-05 10:00, unavailable_after: 2029-01-01",
      { unavailableAfter: MARCH_5 },
    ],
    ["unavailable_after: Fri, noindex", { index: false }],
    [
      "unavailable_after: 2027-03-05T10:00 future max-snippet=5",
      { unavailableAfter: MARCH_5, maxSnippet: 5 },
    ],
    [
      "unavailable_after: Fri, 05 Mar 2027 11:00:00 GMT+0100 (Central European Standard Time)",
      { unavailableAfter: MARCH_5 },
    ],
    ["unavailable_after: 5 Mar 2027 25:61 GMT", {}],
  ])("%s", (content, changes) => {
    expect(effect(read(content))).toStrictEqual({ ...OPEN, ...changes });
  });

  it("keeps unknown rules and values as written", () => {
    expect(read("NoIndex, Future: Soon, odd, unavailable_after: never").directives).toStrictEqual([
      { name: "noindex", source },
      { name: "future", value: "Soon", source },
      { name: "odd", source },
      { name: "unavailable_after", value: "never", source },
    ]);
  });
});

describe("agent prefixes", () => {
  const names = (header, agent) =>
    parseXRobotsTag(header, agent)
      .directives.map(({ name }) => name)
      .join(" ");
  const MIXED = ["noarchive, abot: noindex, nofollow, bbot: nosnippet"];

  it.each([
    [MIXED, "ABot/1.0", "noarchive noindex nofollow"],
    [MIXED, "bbot", "noarchive nosnippet"],
    [MIXED, ["abot", "bbot"], "noarchive noindex nofollow nosnippet"],
    [["ABOT/2 : unavailable_after: 5 Mar 2027 10:00:00 PST, bbot: none"], "abot", "unavailable_after"],
    [["unavailable_after: 5 Mar 2027 bbot: none"], "abot", "unavailable_after"],
    [["bbot: noindex", "nofollow"], "abot", "nofollow"],
    [["bbot: nofollow, noindex"], "abot", ""],
    [["bbot: noindex, *: nofollow, bbot: none, robots: noarchive"], "abot", "nofollow noarchive"],
    [["bbot: noindex, abot: future, nofollow"], "abot", "future nofollow"],
    [["future: abot: noindex"], "abot", "future noindex"],
    [["unavailable_after: never, future"], "abot", "unavailable_after future"],
    [["unavailable_after: never bbot: none"], "abot", "unavailable_after"],
    [["future=all"], "abot", "future"],
    ["bbot: nofollow, cbot: noindex", "abot", ""],
    [{ get: "x", "x-robots-tag": "none" }, "abot", "none"],
    [["future: bbot: noindex"], "abot", "future"],
    ["bbot: nofollow, noindex, nosnippet", "abot", "noindex"],
    ["bbot: nofollow, none", "abot", "none"],
    ["bbot: nofollow noindex", "abot", ""],
    ["nosnippet, bbot: noindex", "abot", "nosnippet"],
    [
      new Headers([
        ["X-Robots-Tag", "bbot: nofollow"],
        ["x-robots-tag", "noindex"],
      ]),
      "abot",
      "noindex",
    ],
    [{ "X-Robots-Tag": "bbot: nofollow, noindex", other: "none" }, "abot", "noindex"],
    [{ "x-robots-tag": ["bbot: nofollow, noindex", "noarchive"] }, "abot", "noarchive"],
    [
      [
        ["X-Robots-Tag", "bbot: nofollow, noindex"],
        ["x-robots-tag", "noarchive"],
      ],
      "abot",
      "noarchive",
    ],
    ...[null, undefined, [], {}, new Headers()].map((empty) => [empty, "abot", ""]),
  ])("%j for %j", (header, agent, expected) => {
    expect(names(header, agent)).toBe(expected);
  });

  it("records whom a rule was for", () => {
    expect(parseXRobotsTag("ABot: max-snippet: 5", "abot").directives).toStrictEqual([
      { name: "max-snippet", value: "5", agent: "abot", source: "header" },
    ]);
  });

  it("never loses a noindex line to whatever was joined before it", async () => {
    const junk = joined(
      [..." ,:;=\"'5x", "bbot", "unavailable_after", "max-snippet", "Fri", "Mar", "nofollow", "all"],
      10,
    );
    await fc.assert(
      fc.property(junk, junk, (before, after) => {
        expect(parseXRobotsTag(`${before}, noindex, ${after}`, "abot").index).toBe(false);
        expect(
          parseMetaTags([{ name: "robots", content: `${before}, noindex, ${after}` }], "abot").index,
        ).toBe(false);
      }),
    );
  });

  it("never throws on any text", async () => {
    await fc.assert(
      fc.property(fc.string({ unit: "binary" }), fc.string(), (one, other) => {
        expect(parseXRobotsTag(`${one}unavailable_after:${other}`, "abot").index).toBeTypeOf("boolean");
      }),
    );
  });
});

it("adds up the metas for everyone and for each name of a chain", () => {
  const tags = [
    ["robots", "nofollow"],
    ["ABot", "noindex"],
    ["bbot/2", "noarchive"],
    ["cbot", "nosnippet"],
    ["abot:title", "notranslate"],
    ["*", "noimageindex"],
    [null, "none"],
    ["robots", null],
  ].map(([name, content]) => ({ name, content }));
  expect(effect(parseMetaTags(new Set(tags), ["abot", "bbot"]))).toEqual({
    ...OPEN,
    follow: false,
    index: false,
    archive: false,
  });
  expect(effect(parseMetaTags(tags, "Mozilla/5.0"))).toEqual({ ...OPEN, follow: false });
});

it("throws for the caller's mistakes", () => {
  expect(() => parseMetaTags("<meta>", "abot")).toThrow(mistake("invalid-argument", "<meta>"));
  expect(() => parseXRobotsTag(5, "abot")).toThrow(mistake("invalid-argument", "5"));
  expect(() => parseXRobotsTag("none", "")).toThrow(mistake("invalid-agent"));
});

it("follows a link unless its rel forbids it", () => {
  expect(
    [null, undefined, "", "noopener", "nofollower", "x-ugc"].filter((rel) => !isFollowable(rel)),
  ).toEqual([]);
  expect(["nofollow", "UGC", "noopener\tsponsored me", "me,ugc,x"].filter(isFollowable)).toEqual([]);
});

it("keeps a thousand directives, and the strictest of those after them", () => {
  const late =
    "max-snippet:9, noindex, max-snippet:5, max-snippet:7, ai-grounding:allow, ai-grounding:disallow, noindex, b";
  const meta = parseMetaRobots(`<meta name=robots content="${"a,".repeat(1000)}${late}">`, "abot");
  expect([meta.directives.length, meta.omittedDirectives, meta.index, meta.maxSnippet]).toEqual([
    1003,
    5,
    false,
    5,
  ]);
  expect(decide({ url: "/", agent: "abot", meta, headers: "c, nofollow" })).toMatchObject({
    listing: "none",
    follow: false,
    usage: { aiInput: "disallowed" },
    page: { maxSnippet: 5, omittedDirectives: 6 },
  });
  expect(parseXRobotsTag("a,".repeat(1000), "abot")).not.toHaveProperty("omittedDirectives");
});
