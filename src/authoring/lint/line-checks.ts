import { productToken } from "../../base/agent.js";
import { parseUrl } from "../../base/url.js";
import { parseDelay } from "../../robots/agent-records.js";
import { type Field, isRule, Kind } from "../../robots/syntax/fields.js";
import type { Lines } from "../../robots/syntax/lines.js";
import { nameOnLine } from "../../robots/syntax/selection.js";
import { type LintCode, quoted, type Report } from "./findings.js";

type Fault = readonly [code: LintCode, message: string] | undefined;

const GROUP_KEYS = ["crawl-delay", "request-rate", "visit-time", "content-signal", "content-usage"];
const FILE_KEYS = ["host", "clean-param", "license"];

function checkAgent(value: string, lines: Lines): Fault {
  if (
    /\s(?:(?:dis)?allow|user-agent|crawl-delay|sitemap)\s?:/i.test(value) ||
    /^\*(?:dis)?allow/i.test(value)
  ) {
    return [
      "several-fields",
      "Only the first field of a line is read, so the rest is lost. Put each on a line of its own.",
    ];
  }
  const name = nameOnLine(value, lines.dialect);
  if (name !== "*" && !productToken(name))
    return [
      "agent-without-name",
      `${quoted(value)} names no crawler. Write a product token such as "ExampleBot", or a lone "*".`,
    ];
  if (name === value.toLowerCase()) return undefined;
  const outsideComments = value.split("(", 1)[0] ?? "";
  const crawlerWords = outsideComments
    .split(/\s+/)
    .filter((word) => /^\*$|^slurp|^yandex|\w(?:bot|spider)/i.test(word));
  if (/(?:[,|]|; ) ?[\w*]/.test(outsideComments) || crawlerWords.length > 1) {
    return [
      "several-agents",
      `A line names one crawler, so only ${quoted(name)} is read. Give each its own User-agent line.`,
    ];
  }
  return [
    "agent-name-cut",
    `Only ${quoted(name)} is read as the name. Write the crawler's product token alone.`,
  ];
}

function checkPattern(value: string): Fault {
  if (/^https?:\/\//i.test(value)) {
    const path = value.replace(/^\w+:\/\/[^/]*\/?/, "/");
    return ["pattern-is-url", `A pattern is a path, so a full URL matches nothing. Write ${quoted(path)}.`];
  }
  if (/^[^/*]/.test(value)) {
    return [
      "pattern-without-slash",
      `A pattern that does not start with "/" matches nothing. Write ${quoted(`/${value}`)}, or ${quoted(`/*${value}`)} to match it anywhere.`,
    ];
  }
  if (/(?:[\s/](?:dis)?allow|user-agent|sitemap) ?:[\s/]/i.test(value)) {
    return [
      "several-fields",
      "The next field has run into this pattern, so neither works. Put each on a line of its own.",
    ];
  }
  if (/\s[/*]|\/[,;]\//.test(value) || /^[^?*]*\w,\/\w/.test(value)) {
    return [
      "several-paths",
      "This is read as one path, blanks and commas included. Give each path a line of its own.",
    ];
  }
  return undefined;
}

function checkRecord({ key, value }: Field, inGroup: boolean): Fault {
  if (key === "noindex") {
    return [
      "noindex-line",
      'Search engines ignore Noindex in robots.txt. Use <meta name="robots" content="noindex"> or X-Robots-Tag, and leave the page crawlable.',
    ];
  }
  if (key === "crawl-delay" && parseDelay(value) === undefined) {
    return [
      "invalid-crawl-delay",
      `${quoted(value)} is not a number of seconds, so it is ignored. Write a number alone, such as 10 or 0.5.`,
    ];
  }
  if (GROUP_KEYS.includes(key)) {
    return inGroup
      ? undefined
      : [
          "record-outside-group",
          "This stands above the first User-agent line, so it applies to nobody. Move it into a group.",
        ];
  }
  if (FILE_KEYS.includes(key)) return undefined;
  if (/^https?$/.test(key))
    return ["unknown-key", 'A bare URL is ignored. If it is a sitemap, write "Sitemap:" before it.'];
  const letters = key.replace(/[^a-z]/g, "");
  const meant = [...GROUP_KEYS, "disallow", "allow", "user-agent", "sitemap"].find((known) =>
    letters.includes(known.replace("-", "").slice(0, known.startsWith("content") ? 9 : 5)),
  );
  const fix =
    meant && !key.startsWith("acap-")
      ? `Did you mean "${meant}"?`
      : 'Correct the key, or start the line with "#" if it is a comment.';
  return ["unknown-key", `${quoted(key)} is not a known key, so the line is ignored. ${fix}`];
}

function checkValue(field: Field, lines: Lines, inGroup: boolean): Fault {
  const { kind, value } = field;
  if (kind === Kind.Agent) return checkAgent(value, lines);
  if (isRule(kind)) return checkPattern(value);
  if (field.key !== "sitemap") return checkRecord(field, inGroup);
  if (parseUrl(value)) return undefined;
  return [
    "relative-sitemap",
    `${quoted(value)} is not an absolute URL, and many crawlers ignore it. Write the sitemap's whole address, from "https://".`,
  ];
}

function checkSpelling({ key: meant, writtenKey: key }: Field, content: string): Fault {
  if (!content.slice(key.length).trimStart().startsWith(":")) {
    return [
      "missing-colon",
      `Crawlers that need the colon ignore this line. Write one after ${quoted(key)}.`,
    ];
  }
  if (key === meant) return undefined;
  const proper = meant.replace(/^./, (initial) => initial.toUpperCase());
  return [
    "misspelt-key",
    `${quoted(key)} is read as ${proper} here, but strict crawlers ignore it. Write "${proper}".`,
  ];
}

function checkUnread(content: string): Fault {
  if (/^(?:(?:dis)?allow|user[- ]?agent)(?:[\s;=/]|$)/i.test(content)) {
    return [
      "ignored-rule",
      'This line has no colon after its key, so it is ignored. Write it as "Key: value".',
    ];
  }
  return [
    "unreadable-line",
    'This is not a "Key: value" line, so it is ignored. Remove it, or start it with "#".',
  ];
}

/** Faults that one line shows by itself. */
export function checkLines(lines: Lines, isPlainText: boolean, report: Report): void {
  const firstAgent = lines.agentLines[0] ?? lines.count;
  for (const field of lines) {
    const { kind, key, content } = field;
    const index = field.number - 1;
    if (!content || (!isPlainText && kind === Kind.Other && key !== "sitemap")) continue;
    const faults = !key
      ? [checkUnread(content)]
      : [checkSpelling(field, content), checkValue(field, lines, index >= firstAgent)];
    // Two words of prose are no field.
    if (faults[0]?.[0] === "missing-colon" && faults[1]?.[0] === "unknown-key")
      faults.splice(0, 2, checkUnread(content));
    if (isRule(kind) && index < firstAgent) {
      faults.push([
        "rule-outside-group",
        'This rule stands above the first User-agent line, so it applies to nobody. Put "User-agent: *" before it.',
      ]);
    }
    for (const fault of faults) if (fault) report(fault[0], index + 1, fault[1]);
  }
}
