import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plainPathStart } from "../../src/base/plain-url.js";
import { parseRobotsTxt } from "../../src/entries/index.js";

import { Lines } from "../../src/robots/syntax/lines.js";
import { dialectOf } from "../../src/robots/syntax/modes.js";
import {
  fields,
  joined,
  MODES,
  messyFile,
  pathWithItsRules,
  render,
  rule,
  token,
  url,
} from "../support/arbitraries.js";
import { naiveDecode, naiveExplain, naivePath } from "../support/naive-robots.js";

const urls = fc.array(url, { minLength: 3, maxLength: 6 });
const verdicts = (body, mode, agent, list) => {
  const rules = parseRobotsTxt(body, { mode }).forAgent(agent);
  return list.map((one) => rules.isAllowed(one));
};

describe.each(MODES)("%s mode", (mode) => {
  it.each([
    ["tidy", fields.map(render)],
    ["messy", messyFile],
  ])("equals the naive matcher on %s files, before and after indexing", async (_, file) => {
    let decided = 0;
    let checked = 0;
    await fc.assert(
      fc.property(file, token, urls, (text, agent, list) => {
        const robots = parseRobotsTxt(text, { mode });
        const indexed = robots.forAgent(agent);
        for (const one of list) {
          const { allowed, rule } = naiveExplain(text, agent, one, mode);
          for (const rules of [robots.forAgent(agent), indexed]) {
            const explanation = rules.explain(one);
            expect([explanation.allowed, explanation.rule]).toEqual([allowed, rule]);
          }
          checked++;
          if (rule) decided++;
        }
      }),
    );
    expect(decided / checked).toBeGreaterThan(0.05);
  });

  it("equals the naive matcher on rules cut from the path", async () => {
    let decided = 0;
    await fc.assert(
      fc.property(pathWithItsRules, ({ path, rules }) => {
        const text = `User-agent: *\n${render(rules)}`;
        const { allowed, rule } = naiveExplain(text, "abot", path, mode);
        const own = parseRobotsTxt(text, { mode }).forAgent("abot");
        for (const explanation of [own.explain(path), own.explain(path)])
          expect([explanation.allowed, explanation.rule]).toEqual([allowed, rule]);
        if (rule) decided++;
      }),
    );
    // Legacy mode has no wildcards.
    if (mode !== "legacy") expect(decided / fc.readConfigureGlobal().numRuns).toBeGreaterThan(0.4);
  });

  it("gives the same answer from explain, isAllowed and the shorthands", async () => {
    await fc.assert(
      fc.property(messyFile, token, urls, (text, agent, list) => {
        const robots = parseRobotsTxt(text, { mode });
        const expected = list.map((one) => robots.explain(one, [agent]).allowed);
        expect(verdicts(text, mode, agent, list)).toEqual(expected);
        expect(list.map((one) => robots.isAllowed(one, agent))).toEqual(expected);
      }),
    );
  });

  it("answers the thousandth check as it did the first", async () => {
    await fc.assert(
      fc.property(fields, url, url, (list, asked, other) => {
        const rules = parseRobotsTxt(render(list), { mode }).forAgent("abot");
        const first = rules.explain(asked);
        for (let count = 2; count < 1000; count++) rules.isAllowed(other);
        expect(rules.explain(asked)).toEqual(first);
      }),
      { numRuns: fc.readConfigureGlobal().numRuns / 10 },
    );
  });

  it("is unmoved by line ends, comments, a BOM, UTF-16 and key case", async () => {
    await fc.assert(
      fc.property(fields, token, urls, (list, agent, asked) => {
        const text = render(list);
        const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
        const expected = verdicts(text, mode, agent, asked);
        for (const variant of [
          text.replaceAll("\n", "\r\n"),
          text.replaceAll("\n", "\r"),
          text.replaceAll("\n", " # note\n# Disallow: /\n"),
          `\ufeff${text}`,
          Buffer.from(`\ufeff${text}`),
          new TextEncoder().encode(text).buffer,
          utf16,
          Buffer.from(utf16).swap16(),
          render(list.map(({ key, value }) => ({ key: key.toUpperCase(), value }))),
          render(list.map(({ key, value }) => ({ key: key.toLowerCase(), value }))),
        ]) {
          expect(verdicts(variant, mode, agent, asked)).toEqual(expected);
        }
      }),
    );
  });

  it.runIf(mode !== "legacy")("is unmoved by the order of rules", async () => {
    const twoOrders = fc
      .array(rule, { maxLength: 10 })
      .chain((rules) =>
        fc.tuple(fc.constant(rules), fc.shuffledSubarray(rules, { minLength: rules.length })),
      );
    await fc.assert(
      fc.property(twoOrders, urls, (orders, asked) => {
        const [one, other] = orders.map((rules) =>
          verdicts(`User-agent: *\n${render(rules)}`, mode, "abot", asked),
        );
        expect(other).toEqual(one);
      }),
    );
  });

  it("reads arbitrary bytes as the naive matcher reads them escaped", async () => {
    const anyText = fc.string({ unit: "binary" });
    await fc.assert(
      fc.property(fc.uint8Array({ size: "medium" }), anyText, (bytes, text) => {
        const body = Buffer.concat([Buffer.from("User-agent: *\nAllow: /\nDisallow: /*"), bytes]);
        const escaped = naiveDecode(body);
        const robots = parseRobotsTxt(body, { mode });
        expect(robots.groups).toEqual(parseRobotsTxt(escaped, { mode }).groups);
        for (const one of [text, `/${text}`, `http://${text}`, `/${escaped.slice(35)}`])
          expect(robots.isAllowed(one, "abot")).toBe(naiveExplain(escaped, "abot", one, mode).allowed);
      }),
    );
  });

  it.each(["constructor", "__proto__", "toString", "hasOwnProperty"])(
    "treats the agent %s as any other",
    (agent) => {
      const robots = parseRobotsTxt(`User-agent: ${agent}\nDisallow: /own\n\nUser-agent: *\nDisallow: /all`, {
        mode,
      });
      expect([robots.isAllowed("/own", agent), robots.isAllowed("/all", agent)]).toEqual([false, true]);
      expect(parseRobotsTxt("User-agent: *\nDisallow: /", { mode }).isAllowed("/a", agent)).toBe(false);
    },
  );

  it("classes each line in the scanner as a full reading does", async () => {
    await fc.assert(
      fc.property(messyFile, (text) => {
        const lines = new Lines(text, dialectOf(mode));
        for (let index = 0; index < lines.count; index++)
          expect(lines.kindOf(index)).toBe(lines.read(index).kind);
      }),
    );
  });
});

it("cuts lines where a plain split does, whatever the bytes", async () => {
  const text = joined([..."a\n\r\t\v\f\x0e\0 é\u0800😀", "\r\n", "sixteen letters "], 30);
  await fc.assert(
    fc.property(text, (body) => {
      const lines = [...new Lines(body, dialectOf("rfc9309"))].map((line) => line.text);
      expect(lines).toEqual(body ? body.replace(/\r?\n$|\r$/, "").split(/\r\n|\r|\n/) : []);
    }),
  );
});

describe("the URL shortcut", () => {
  const host = fc.oneof(
    fc.constantFrom("example.com", "a-b.de"),
    joined(["a", "g", ".", ".", "-", "xn--", "1", "0x", "f", "A", "_", "@", ":", ":80", ":99999"], 6),
  );
  const path = fc.oneof(
    joined(["/", "a", ".", "..", "?", "=", ":", "-"], 7),
    joined([..."/a.?#%\\ \t'*$|^é;@!(,+~_\n", "%2e", "%2E", "%41", "%2F", "%20", "%C3", "%c3", "%3A"], 5),
  );
  const candidate = fc
    .oneof(
      fc.tuple(
        fc.constantFrom("http://", "https://", "https://", "HTTP://", "ftp://", "http:/"),
        host,
        fc.constantFrom("/", "/", ""),
        path,
      ),
      fc.tuple(fc.constant("/"), path),
    )
    .map((parts) => parts.join(""));

  it("equals the full URL parser in every mode, and is really taken", async () => {
    let taken = 0;
    const numRuns = Math.min(20 * fc.readConfigureGlobal().numRuns, 1e6);
    await fc.assert(
      fc.property(candidate, (text) => {
        const start = plainPathStart(text);
        if (start < 0) return;
        taken++;
        for (const mode of MODES) expect(text.slice(start)).toBe(naivePath(text, mode));
      }),
      { numRuns },
    );
    expect(taken / numRuns).toBeGreaterThan(0.15);
  });

  it("leaves `covers` as the full URL parser has it", async () => {
    const files = [undefined, "https://example.com/robots.txt", "http://a-b.de/"].map((url) => [
      parseRobotsTxt("", { url }),
      url && new URL(url).origin,
    ]);
    await fc.assert(
      fc.property(candidate, (text) => {
        for (const [robots, own] of files) {
          const link = URL.parse(text, text[0] === "/" ? (own ?? "http://any.example") : undefined);
          expect(robots.covers(text)).toBe(!!link && link.origin === (own ?? link.origin));
        }
      }),
    );
  });

  it.each(["https://www.example.com/a/b.html?x=1&y=2", "http://localhost:8080/", "/caf%C3%A9?sort=asc"])(
    "takes %s",
    (text) => {
      expect(text.slice(plainPathStart(text))).toBe(naivePath(text, "rfc9309"));
    },
  );
});
