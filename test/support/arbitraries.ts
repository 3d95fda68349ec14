import * as fc from "fast-check";

export const MODES = ["rfc9309", "google", "legacy"];

export const joined = (units, maxLength, minLength = 0) =>
  fc.array(fc.constantFrom(...units), { minLength, maxLength }).map((parts) => parts.join(""));

// Few letters, so that patterns and paths often meet.
const COMMON = ["a", "a", "b", "/", "?", "."];
const ODD = [
  ..."=:$*%'[ ~éツ\t;",
  "%2F",
  "%2",
  "%3",
  "%E4",
  "%5B",
  "\u200b",
  "%2f",
  "%3A",
  "%3F",
  "%61",
  "%2A",
  "%24",
  "%20",
  "%C3%A9",
  "%c3%a9",
  "😀",
  "\ud800",
  "index.html",
];
const piece = (extra) =>
  fc.oneof(
    { weight: 3, arbitrary: joined([...COMMON, ...extra], 4) },
    { weight: 2, arbitrary: joined([...COMMON, ...COMMON, ...extra, ...extra, ...ODD], 5) },
    joined(["?", "/", ":", "%2F", "%3a", "a", ...extra], 5),
  );

export const pattern = fc
  .tuple(fc.constantFrom("/", "/", "/", "/*", "*", ""), piece(["*"]), fc.constantFrom("", "", "", "$", "*"))
  .map((parts) => parts.join(""));

export const url = fc
  .tuple(
    fc.constantFrom("https://example.com/", "/"),
    piece([]),
    fc.oneof(fc.constant(""), piece([]), fc.constant("#a")),
  )
  .map((parts) => parts.join(""));

const UNITS = [..."abnA/?.:=&_-é", "%2F", "%3A", "%20", "%C3%A9"];
const OTHER_SPELLING = { "/": "%2F", "%2F": "/", ":": "%3A", "%3A": ":", é: "%C3%A9", a: "%61" };

/** A long path, and rules cut from it: random patterns are too short and miss too often to test the filters. */
export const pathWithItsRules = fc
  .tuple(
    fc.array(fc.constantFrom(...UNITS), { minLength: 4, maxLength: 24, size: "max" }),
    fc.array(fc.tuple(fc.array(fc.nat(24), { minLength: 2, maxLength: 6 }), fc.nat(40), fc.nat(11)), {
      minLength: 1,
      maxLength: 8,
    }),
  )
  .map(([units, recipes]) => ({
    path: `/${units.join("")}`,
    rules: recipes.map(([cuts, respelt, flavour]) => {
      const own = units.map((unit, at) => (at === respelt ? (OTHER_SPELLING[unit] ?? "x") : unit));
      const edges = [0, ...cuts.map((cut) => cut % (units.length + 1)).sort((a, b) => a - b)];
      const pieces = edges.flatMap((edge, at) => (at % 2 ? [] : own.slice(edge, edges[at + 1]).join("")));
      if (flavour % 3 === 0) pieces[0] = "";
      return {
        key: flavour % 2 ? "Allow" : "Disallow",
        value: `/${pieces.join("*")}${flavour > 7 ? "$" : ""}`,
      };
    }),
  }));

export const token = fc.constantFrom("abot", "ABot", "bbot", "bot", "a1");
export const agentValue = fc.constantFrom(
  "*",
  "*",
  "* x",
  "*x",
  "abot",
  "ABOT/1.0",
  "bbot",
  "a1",
  "a",
  "",
  "a bot",
);
export const rule = fc.record({ key: fc.constantFrom("Allow", "Disallow", "Disallow"), value: pattern });

export const field = fc.oneof(
  { weight: 6, arbitrary: rule },
  { weight: 2, arbitrary: fc.record({ key: fc.constant("User-agent"), value: agentValue }) },
  fc.record({
    key: fc.constantFrom("Crawl-delay", "Sitemap", "Other", "x y", ""),
    value: fc.constantFrom("1", "/a"),
  }),
);

export const fields = fc
  .array(field, { maxLength: 14, size: "max" })
  .map((rest) => [{ key: "User-agent", value: "*" }, ...rest]);

export const render = (list) => list.map(({ key, value }) => `${key}: ${value}\n`).join("");

const SPELLINGS = {
  Allow: ["allow", "ALLOW", "Allowed", "allo"],
  Disallow: ["disallow", "Dissalow", "diasllow", "Disallowed", "disallaw", "dissallow", "disalow", "Disal"],
  "User-agent": ["USER-AGENT", "useragent", "user agent", "user_agent", "User-agents", "User\ragent"],
};

const messyLine = fc
  .tuple(
    field,
    fc.nat(20),
    fc.constantFrom(
      "",
      "",
      "",
      "",
      " ",
      "\t",
      "\u00a0",
      "\ufeff",
      "\ufffd",
      "\u200d",
      "\0",
      " ".repeat(25),
      "\t".repeat(9),
    ),
    fc.constantFrom(
      ": ",
      ": ",
      ": ",
      ":",
      " : ",
      "\t:",
      " ",
      ":\t",
      ":  ",
      ":\u00a0",
      "\x1a",
      "\u200e:\u2060",
      "\u200b",
    ),
    fc.constantFrom("", "", "", " ", "\t", " # c", "#", "\0x", "\u00a0", "\0\0", "\u200e"),
    fc.constantFrom("\n", "\n", "\r\n", "\r", "\n\n", "\n# c\n", "\n \n"),
  )
  .map(
    ([{ key, value }, spelling, lead, colon, tail, end]) =>
      `${lead}${SPELLINGS[key]?.[spelling] ?? key}${colon}${value}${tail}${end}`,
  );

export const messyFile = fc
  .tuple(
    fc.constantFrom("User-agent: *\n", "User-agent: *\r\n", ""),
    fc.array(messyLine, { maxLength: 14, size: "max" }),
    fc.boolean(),
  )
  .map(([head, lines, cutEnd]) => (head + lines.join("")).slice(0, cutEnd ? -1 : undefined));
