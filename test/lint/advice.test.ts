import * as fc from "fast-check";
import { expect, it } from "vitest";
import { decide, lintRobotsTxt, parseRobotsTxt } from "../../src/entries/index.js";
import { joined } from "../support/arbitraries.js";

const U = "User-agent: *\n";
const faults = (text) => lintRobotsTxt(text).filter(({ severity }) => severity !== "info");

/** The file after each suggested fix has been applied, as an editor would. */
function applyFixes(text) {
  const { line, fix } = faults(text).find((finding) => finding.fix) ?? {};
  return fix
    ? applyFixes(
        text
          .split("\n")
          .with(line - 1, fix)
          .join("\n"),
      )
    : text;
}

it.each([
  ...["Diallow", "Dsiallow", "Disllow", "Dallow", "isallow", "Disallowed"].map((key) => [
    `${key}: /a`,
    "Disallow: /a",
    'mean "disallow"',
  ]),
  ["Alow: /a # ours", "Allow: /a # ours", 'mean "allow"'],
  ["Sitmap: https://example.com/s", "Sitemap: https://example.com/s", 'mean "sitemap"'],
  ["ï»¿User-agent: abot", "User-agent: abot", 'mean "user-agent"'],
  ...[
    "www.example.com/a",
    "example.co.uk/a",
    "//www.example.com/a",
    '"/a"',
    ": /a",
    "“/a”",
    "./a",
    "\\a",
  ].map((value) => [`Disallow:${value}`, "Disallow: /a", 'Write "/a"']),
  ["Disallow: index.php/a", "Disallow: /index.php/a", '"/index.php/a"'],
  ["Disallow: sid=", "Disallow: /*sid=", '"/*sid="'],
  ["Disallow: .pdf", "Disallow: /*.pdf", '"/*.pdf"'],
  ['Disallow: "/"', "Disallow: /", '"/"'],
  ['Disallow: "/a", "/b"', "Disallow: /a\nDisallow: /b", "line of its own"],
  ["Disallow = /a", "Disallow: /a", "colon"],
  ['User-agent: "Googlebot"', "User-agent: Googlebot", '"Googlebot"'],
  ["User-agent: abot, bbot", "User-agent: abot\nUser-agent: bbot", "own"],
  ["Content-Signal: ai-training=no", "Content-signal: ai-train=no", '"ai-train=no"'],
  ["Content-Signal: search=yes, ai-train=false", "Content-signal: search=yes, ai-train=no", "ai-train=no"],
  ["Content-Usage: train-ai=no", "Content-usage: train-ai=n", '"train-ai=n"'],
  ["Content-Usage: /A/ Train-AI=n search=y", "Content-usage: /A/ train-ai=n, search=y", "train-ai=n"],
])("%j becomes %j", (line, fix, advice) => {
  expect(faults(U + line)).toMatchObject([{ line: 2, fix, message: expect.stringContaining(advice) }]);
});

it.each([
  "Disallow: https://staging.example.com",
  "Disallow: spam.com",
  "Disallow: /a *",
  'Disallow: ""',
  "Disallow: nothing",
  "Disallow: .",
  "Disallow: ^/a+",
  "Noallow: /a",
  "// Disallow: /a",
  "Allow all good robots",
])("guesses no fix for %j", (line) => {
  expect(faults(U + line).map(({ fix }) => fix)).toEqual([undefined]);
});

/** A word with one letter dropped, doubled, swapped with the next or replaced. */
const typo = (word) =>
  fc.tuple(fc.nat(word.length - 2), fc.nat(3)).map(([at, slip]) => {
    const [a, b] = word.slice(at);
    return word.slice(0, at) + [b, a + a + b, b + a, `x${b}`][slip] + word.slice(at + 2);
  });
const spelling = (key) => fc.oneof(fc.constant(key), typo(key), fc.constant(`\u200b${key}`));
const damages = fc.constantFrom(
  (path) => path,
  (path) => path.slice(1),
  (path) => `www.example.com${path}`,
  (path) => `https://example.com:8080${path}`,
  (path) => `"${path}"`,
  (path) => `'example.org${path}'`,
  (path) => `: ${path}`,
  (path) => `${path}\u200e`,
  (path) => path.replaceAll("/", "\\"),
);
const path = joined(["a", "b", "/c", ".php", "?d=1", "*"], 3).map((rest) => `/a${rest}`);
const damagedRule = fc.constantFrom("Allow", "Disallow").chain((key) =>
  fc.tuple(spelling(key), path, damages).map(([written, pattern, damage]) => ({
    meant: `${key}: ${pattern}`,
    written: `${written}: ${damage(pattern)}`,
  })),
);

it("following the advice gives the rules that were meant", async () => {
  let repaired = 0;
  await fc.assert(
    fc.property(spelling("User-agent"), fc.array(damagedRule, { maxLength: 4 }), (agentKey, rules) => {
      const written = [`${agentKey}: *`, ...rules.map((rule) => rule.written)].join("\n");
      const meant = U + rules.map((rule) => rule.meant).join("\n");
      const fixed = applyFixes(written);
      if (fixed !== written) repaired++;
      expect(parseRobotsTxt(fixed).groups).toEqual(parseRobotsTxt(meant).groups);
      expect(faults(fixed)).toEqual(faults(meant));
    }),
  );
  expect(repaired).toBeGreaterThan(500);
});

it("following the advice gives the usage that was meant", async () => {
  const LABELS = {
    training: ["ai-train", "train-ai", "AI-Training", "ai_train"],
    aiInput: ["ai-input", "ai-use", "ai-grounding"],
    search: ["search", "Search"],
  };
  const ANSWERS = {
    allowed: ["yes", "y", "true", "1", '"y"'],
    disallowed: ["no", "N", "false", "0", "disallow"],
  };
  const pair = (purpose) =>
    fc
      .constantFrom("allowed", "disallowed")
      .chain((preference) =>
        fc
          .tuple(
            fc.constantFrom(...LABELS[purpose]),
            fc.constantFrom("=", " = ", ": "),
            fc.constantFrom(...ANSWERS[preference]),
          )
          .map((parts) => ({ purpose, preference, text: parts.join("") })),
      );
  await fc.assert(
    fc.property(
      fc.constantFrom("Content-Signal", "Content-Usage"),
      fc
        .shuffledSubarray(Object.keys(LABELS), { minLength: 1 })
        .chain((purposes) => fc.tuple(...purposes.map(pair))),
      fc.constantFrom(", ", ",", " ", "; "),
      (key, pairs, separator) => {
        const fixed = applyFixes(`${U}${key}: ${pairs.map(({ text }) => text).join(separator)}`);
        expect(faults(fixed)).toEqual([]);
        expect(decide({ url: "/", agent: "abot", robots: parseRobotsTxt(fixed) }).usage).toEqual(
          Object.fromEntries(pairs.map(({ purpose, preference }) => [purpose, preference])),
        );
      },
    ),
  );
});
