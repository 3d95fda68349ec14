import { productToken } from "../../base/agent.js";
import type { Dialect } from "../../robots/syntax/modes.js";
import { nameOnLine } from "../../robots/syntax/selection.js";
import { PARTIAL_ESCAPE } from "../examples.js";
import { quoted, type ValueFault } from "./findings.js";

/** A scheme and a host, or a name that is far more likely a host than a file such as `index.php`. */
const SITE =
  /^(?:https?:\/\/|(?:\/\/)?www\.)[^/?]*|^[\w.-]+\.(?:com|org|net|edu|gov|info|(?!js)[a-z]{2}(?=[/:]))(?::\d+)?(?=[/?]|$)/i;
const SEVERAL_FIELDS: ValueFault = [
  "several-fields",
  "The next field has run into this one, and is lost. Put each on a line of its own.",
];

/** Without the quotes, brackets or second colon that a value has picked up. */
function unwrap(value: string): string {
  return (
    /^[\s:=]*(?:["'`“”„‘’«<[]\s*(.*?)["'`“”‘’»>\]]?|(.*))$/s.exec(value)?.slice(1).join("").trim() ?? value
  );
}

export function checkAgent(value: string, dialect: Dialect): ValueFault | undefined {
  if (/\s(?:(?:dis)?allow|user-agent|crawl-delay|sitemap)\s?:|^\*(?:dis)?allow/i.test(value))
    return SEVERAL_FIELDS;
  const name = nameOnLine(value, dialect);
  const listed = value.split(/[,;|]/).map(unwrap);
  const meant = listed.every((each) => /^(?:\*|[\w.-]+)$/.test(each) && (each === "*" || productToken(each)))
    ? listed
    : undefined;
  if (name !== "*" && !productToken(name)) {
    return [
      "agent-without-name",
      `${quoted(value)} names no crawler. Write a product token alone, such as ${quoted(meant?.[0] ?? "ExampleBot")}, or "*".`,
      meant,
    ];
  }
  if (name === value.toLowerCase()) return undefined;
  const outsideComments = value.split("(", 1)[0] ?? "";
  const crawlerWords = outsideComments
    .split(/\s+/)
    .filter((word) => /^\*$|^slurp|^yandex|\w(?:bot|spider)/i.test(word));
  const readAs = `Only ${quoted(name)} is read as the name.`;
  return /(?:[,|]|; ) ?[\w*]/.test(outsideComments) || crawlerWords.length > 1
    ? ["several-agents", `${readAs} Give each crawler its own User-agent line.`, meant]
    : ["agent-name-cut", `${readAs} Write a product token alone.`];
}

/** The pattern that a malformed one was meant to be. */
function meantPattern(value: string): string {
  const bare = unwrap(value).replaceAll("\\", "/");
  const path = bare.replace(SITE, "").replace(/^(?:\.+\/)+/, "/");
  if (/^[/*]/.test(path)) return path;
  // An extension or a parameter is meant wherever it stands.
  return (path === bare && /^[.?&]|^\w+=/.test(path) ? "/*" : "/") + path;
}

export function checkPattern(value: string): ValueFault | undefined {
  if (/(?:[\s/](?:dis)?allow|user-agent|sitemap) ?:[\s/]/i.test(value)) return SEVERAL_FIELDS;
  const bare = unwrap(value);
  const isList = /\s["']?[/*]|[/"'][,;]["']?\/|^[^?*]*\w,\/\w/.test(bare);
  const meant = (isList ? value.split(/(?<![\s,;:=])[\s,;]+(?=["']?[/*])/) : [value]).map(meantPattern);
  // Advice must do no harm: a rule for the whole site is never guessed, nor a path from a stray word or a regex.
  const isSafe =
    /^[/*]+$/.test(bare) ||
    !meant.some((path) => /^[/*.$]+$|^\/(?:[(^]|(?:all|none|nothing|\w+:)$)/i.test(path));
  const fix = isSafe ? meant : undefined;
  if (isList) return ["several-paths", "This is read as one path. Give each path a line of its own.", fix];
  const anywhere = meant[0] === `/${value}` ? `, or ${quoted(`/*${value}`)} to match it anywhere` : "";
  const advice = isSafe
    ? `Write ${quoted(meant[0] as string)}${anywhere}.`
    : 'Write the path alone; "/" means the whole site.';
  if (SITE.test(bare))
    return ["pattern-is-url", `A pattern is a path, so one with a host matches nothing. ${advice}`, fix];
  if (/^[^/*]/.test(value))
    return [
      "pattern-without-slash",
      `A pattern that does not start with "/" matches nothing. ${advice}`,
      fix,
    ];
  if (!PARTIAL_ESCAPE.test(value)) return undefined;
  return [
    "partial-escape",
    'An unfinished "%" escape is read here as the start of any escape, but some crawlers read it as "%25". Write the whole escape.',
  ];
}
