import fc from "fast-check";

export const MODES = ["rfc9309", "google", "legacy"];

export const joined = (units, maxLength, minLength = 0) =>
  fc.array(fc.constantFrom(...units), { minLength, maxLength }).map((parts) => parts.join(""));

// Few letters, so that patterns and paths often meet.
const COMMON = ["a", "a", "b", "/", "?", "."];
const ODD = [
  ..."=:$*%'[ ~éツ\t;",
  "%2F",
  "%2f",
  "%3A",
  "%3F",
  "%61",
  "%2A",
  "%24",
  "%20",
  "%C3%A9",
  "%c3%a9",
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
  "",
  "a bot",
);
export const rule = fc.record({ key: fc.constantFrom("Allow", "Disallow", "Disallow"), value: pattern });

export const field = fc.oneof(
  { weight: 6, arbitrary: rule },
  { weight: 2, arbitrary: fc.record({ key: fc.constant("User-agent"), value: agentValue }) },
  fc.record({ key: fc.constantFrom("Crawl-delay", "Sitemap", "Other"), value: fc.constantFrom("1", "/a") }),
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
    fc.constantFrom("", "", "", "", " ", "\t", "\u00a0", "\ufeff", "\ufffd"),
    fc.constantFrom(": ", ": ", ": ", ":", " : ", " ", ":\t", ":  ", ":\u00a0", "\x1a"),
    fc.constantFrom("", "", "", " ", " # c", "#", "\0x", "\u00a0"),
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
