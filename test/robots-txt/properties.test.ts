import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseRobotsTxt } from "../../src/index.js";
import { Lines } from "../../src/robots-txt/lines.js";
import { dialectOf } from "../../src/robots-txt/modes.js";
import { plainPathStart } from "../../src/robots-txt/shortcuts/plain-url.js";
import { fields, joined, MODES, messyFile, render, rule, token, url } from "../support/arbitraries.js";
import { naiveExplain, naivePath } from "../support/naive-robots.js";

const urls = fc.array(url, { minLength: 3, maxLength: 6 });
const verdicts = (body, mode, agent, list) => {
  const rules = parseRobotsTxt(body, { mode }).forAgent(agent);
  return list.map((one) => rules.isAllowed(one));
};

describe.each(MODES)("%s mode", (mode) => {
  it.each([
    ["tidy", fields.map(render)],
    ["messy", messyFile],
  ])("equals the naive matcher on %s files, before and after indexing", (_, file) => {
    let decided = 0;
    let checked = 0;
    fc.assert(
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

  it("gives the same answer from explain, isAllowed and the shorthands", () => {
    fc.assert(
      fc.property(messyFile, token, urls, (text, agent, list) => {
        const robots = parseRobotsTxt(text, { mode });
        const expected = list.map((one) => robots.explain(one, [agent]).allowed);
        expect(verdicts(text, mode, agent, list)).toEqual(expected);
        expect(list.map((one) => robots.isAllowed(one, agent))).toEqual(expected);
      }),
    );
  });

  it("answers the thousandth check as it did the first", () => {
    fc.assert(
      fc.property(fields, url, url, (list, asked, other) => {
        const rules = parseRobotsTxt(render(list), { mode }).forAgent("abot");
        const first = rules.explain(asked);
        for (let count = 2; count < 1000; count++) rules.isAllowed(other);
        expect(rules.explain(asked)).toEqual(first);
      }),
      { numRuns: fc.readConfigureGlobal().numRuns / 10 },
    );
  });

  it("is unmoved by line ends, comments, a BOM, UTF-16 and key case", () => {
    fc.assert(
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

  it.runIf(mode !== "legacy")("is unmoved by the order of rules", () => {
    const twoOrders = fc
      .array(rule, { maxLength: 10 })
      .chain((rules) =>
        fc.tuple(fc.constant(rules), fc.shuffledSubarray(rules, { minLength: rules.length })),
      );
    fc.assert(
      fc.property(twoOrders, urls, (orders, asked) => {
        const [one, other] = orders.map((rules) =>
          verdicts(`User-agent: *\n${render(rules)}`, mode, "abot", asked),
        );
        expect(other).toEqual(one);
      }),
    );
  });

  it("never throws on arbitrary bytes or URLs", () => {
    const anyText = fc.string({ unit: "binary" });
    fc.assert(
      fc.property(
        fc.uint8Array({ size: "medium" }),
        fc.constantFrom("", "User-agent: *\nDisallow: /"),
        anyText,
        (bytes, head, text) => {
          const robots = parseRobotsTxt(Buffer.concat([Buffer.from(head), bytes]), { mode });
          for (const one of [text, `/${text}`, `http://${text}`])
            expect(robots.isAllowed(one, "abot")).toBeTypeOf("boolean");
          expect([robots.groups, robots.sitemaps].every(Array.isArray)).toBe(true);
        },
      ),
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

  it("classes each line in the scanner as a full reading does", () => {
    fc.assert(
      fc.property(messyFile, (text) => {
        const lines = new Lines(text, dialectOf(mode));
        for (let index = 0; index < lines.count; index++)
          expect(lines.kind(index)).toBe(lines.field(index).kind);
      }),
    );
  });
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

  it("equals the full URL parser in every mode, and is really taken", () => {
    let taken = 0;
    const numRuns = Math.min(20 * fc.readConfigureGlobal().numRuns, 1e6);
    fc.assert(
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

  it.each(["https://www.example.com/a/b.html?x=1&y=2", "http://localhost:8080/", "/caf%C3%A9?sort=asc"])(
    "takes %s",
    (text) => {
      expect(text.slice(plainPathStart(text))).toBe(naivePath(text, "rfc9309"));
    },
  );
});
