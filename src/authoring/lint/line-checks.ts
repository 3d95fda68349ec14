import { nearestWord } from "../../base/spelling.js";
import { parseUrl } from "../../base/url.js";
import { AGENT_KEYS, parseDelay } from "../../robots/agent-records.js";
import { isRule, Kind } from "../../robots/syntax/fields.js";
import type { Line, Lines } from "../../robots/syntax/lines.js";
import type { Dialect } from "../../robots/syntax/modes.js";
import { quoted, type Report, type ValueFault } from "./findings.js";
import { checkUsage } from "./usage-checks.js";
import { checkAgent, checkPattern } from "./value-checks.js";

// "disallow" is first, so that it wins among equally near keys.
const KEYS = ["disallow", "allow", "user-agent", "sitemap", ...AGENT_KEYS, "clean-param", "license"];
const INVISIBLE = /[\0\p{Cf}]|[^\S\t-\r ]/u;

/** The line with another key or other values, and with its comment. */
export function rewrite({ text }: Line, key: string, values: readonly string[]): string {
  const properKey = key.replace(/^./, (initial) => initial.toUpperCase());
  const comment = /#.*/s.exec(text)?.[0];
  return values.map((value) => `${properKey}: ${value}`).join("\n") + (comment ? ` ${comment}` : "");
}

/** The known key that an unknown one was meant to be. */
function meantKey(key: string): string | undefined {
  // Punctuation before a key is another language's comment sign. Other junk is what a byte order mark decays to.
  const word = /^[!-$&-@]/.test(key) ? "" : key.replace(/%\w\w|[^a-z-]/g, "");
  // Advice must do no harm: letters before "allow" are more likely the rest of "dis" than a slip.
  const keys = /^d|^[^a].{5}/.test(word) ? KEYS.filter((known) => known !== "allow") : KEYS;
  return nearestWord(word.replace(/(?<=allow)(?:ed|ing)$/, ""), keys, word.length > 5 ? 2 : 1);
}

function checkUnknownKey(line: Line, report: Report): void {
  const { key, value, content, number } = line;
  if (/^https?$/.test(key)) {
    report("unknown-key", number, 'A bare URL is ignored. If it is a sitemap, write "Sitemap:" before it.');
    return;
  }
  const meant = content.length < 10_000 ? meantKey(key) : undefined;
  const advice = meant ? `Did you mean "${meant}"?` : 'Correct the key, or start the line with "#".';
  const message = `${quoted(key)} is not a known key, so the line is ignored. ${advice}`;
  report("unknown-key", number, message, meant && rewrite(line, meant, [value]));
}

function checkUnread(line: Line, report: Report): void {
  const [, key, value = ""] =
    /^((?:dis)?allow|user[- ]?agent)(?:[\s;=]+|(?=\/)|$)(.*)/is.exec(line.content) ?? [];
  if (!key) {
    const message = 'This is not a "Key: value" line, so it is ignored. Remove it, or start it with "#".';
    report("unreadable-line", line.number, message);
    return;
  }
  // Anything longer than one word may be prose.
  const fix = /^\S+$/.test(value) ? rewrite(line, key, [value]) : undefined;
  report("ignored-rule", line.number, `This line is ignored. Write a colon after ${quoted(key)}.`, fix);
}

/** `echo` leaves its quotes in the file in cmd.exe, and `\n` as two characters in bash. True if this line shows either. */
function checkEchoed({ content, number }: Line, report: Report): boolean {
  const [, quote, inner = content] = /^(["'])(.*)\1$/s.exec(content) ?? [];
  const isJoined = /\\n(?:(?:dis)?allow|user-agent|sitemap|crawl-delay) ?:/i.test(inner);
  if (!(quote || isJoined) || !/^(?:(?:dis)?allow|user-agent) ?:/i.test(inner)) return false;
  const fix = isJoined ? inner.replace(/(?:\\r)?\\n/g, "\n").trim() : inner;
  if (isJoined)
    report("several-fields", number, '"\\n" does not end a line. Put each field on a line of its own.', fix);
  else report("ignored-rule", number, "This line is ignored. Remove the quotes around it.", fix);
  return true;
}

function checkValue({ kind, key, value }: Line, dialect: Dialect): ValueFault | undefined {
  if (kind === Kind.Agent) return checkAgent(value, dialect);
  if (isRule(kind)) return checkPattern(value);
  if (key === "noindex") {
    return [
      "noindex-line",
      "Search engines ignore Noindex in robots.txt. Use a robots meta tag or X-Robots-Tag, and leave the page crawlable.",
    ];
  }
  if (key === "crawl-delay" && parseDelay(value) === undefined)
    return [
      "invalid-crawl-delay",
      `${quoted(value)} is ignored. Write a number of seconds, such as 10 or 0.5.`,
    ];
  if (key === "sitemap" && !parseUrl(value))
    return [
      "relative-sitemap",
      `Many crawlers ignore ${quoted(value)}. Write the whole address, from "https://".`,
    ];
  return checkUsage(key, value);
}

/** What is read as meant here, but not by stricter crawlers. */
function checkSpelling(line: Line, hasColon: boolean, report: Report): void {
  const { key, writtenKey, value, text, number } = line;
  const forgiven = "This line is read as meant here, but strict crawlers misread it.";
  const outsideValue = text.replace(number === 1 ? /^\ufeff|#.*/gs : /#.*/s, "").replace(value, "");
  const invisible = INVISIBLE.exec(outsideValue)?.[0];
  if (!invisible && hasColon && key === writtenKey) return;
  const fix = rewrite(line, key, [value]);
  if (invisible) {
    const code = invisible.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    report("invisible-character", number, `${forgiven} Remove the invisible U+${code}.`, fix);
  }
  if (!hasColon)
    report("missing-colon", number, `${forgiven} Write a colon after ${quoted(writtenKey)}.`, fix);
  else if (key !== writtenKey)
    report(
      "misspelt-key",
      number,
      `${forgiven} Write "${fix.split(":", 1)}", not ${quoted(writtenKey)}.`,
      fix,
    );
}

/** Faults that one line shows by itself. */
export function checkLines(lines: Lines, isPlainText: boolean, report: Report): void {
  const { dialect, agentLines, count } = lines;
  for (const line of lines) {
    const { kind, key, writtenKey, content, number } = line;
    if (!content || (!isPlainText && kind === Kind.Other && key !== "sitemap")) continue;
    if (checkEchoed(line, report)) continue;
    const hasColon = dialect.trimBlanks(content.slice(writtenKey.length)).startsWith(":");
    if (!KEYS.includes(key) && key !== "host" && key !== "noindex") {
      // Two words of prose are no field.
      (key && hasColon ? checkUnknownKey : checkUnread)(line, report);
      continue;
    }
    checkSpelling(line, hasColon, report);
    const [code, message = "", meant] = checkValue(line, dialect) ?? [];
    if (code) report(code, number, message, meant && rewrite(line, key, meant));
    if (number > (agentLines[0] ?? count)) continue;
    const outside = "This stands above the first User-agent line, so";
    if (isRule(kind))
      report("rule-outside-group", number, `${outside} it applies to nobody. Move it into a group.`);
    else if (AGENT_KEYS.includes(key))
      report(
        "record-outside-group",
        number,
        `${outside} it is read here as meant for all, but strict crawlers ignore it. Move it into a group.`,
      );
  }
}
