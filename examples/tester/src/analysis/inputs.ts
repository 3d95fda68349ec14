// Reads the crawler's name and the URLs as people type them.

import { type Agent, type Mode, productToken } from "robots-policy";
import { lintWithCrawlers } from "robots-policy/authoring";
import { type Crawler, findCrawler } from "robots-policy/crawlers";
import type { Work } from "../work.js";

export interface Visitor {
  readonly agent: Agent;
  readonly name: string;
  readonly crawler: Crawler | undefined;
  readonly mode: Mode;
  readonly hints: string[];
}

function unquote(text: string): string {
  return text
    .trim()
    .replace(/^["'`“„‘«<](.*)["'`”“’»>]$/s, "$1")
    .trim();
}

export function readVisitor(work: Work): Visitor {
  const typed = unquote(unquote(work.agent).replace(/^user-agent\s*:/i, ""));
  const crawler = findCrawler(typed);
  const token = crawler?.token ?? productToken(typed);
  const hints: string[] = [];
  if (!token) {
    if (typed !== "*")
      hints.push("No crawler is named, so this is the answer for one that has no group of its own.");
  } else if (/^[^(]*[,;]\s*\w/.test(typed)) hints.push(`One crawler is checked at a time, here ${token}.`);
  else if (!crawler) {
    const slip = lintWithCrawlers(`User-agent: ${token}`).find(({ code }) => code === "misspelt-agent");
    hints.push(slip?.message ?? `${token} is not a known crawler, so it is taken to follow the standard.`);
  }
  return {
    agent: crawler ?? (token ? typed : "*"),
    name: token ?? "An unnamed crawler",
    crawler,
    mode: (work.mode as Mode) || (crawler?.mode ?? "rfc9309"),
    hints,
  };
}

export const NOT_A_URL = 'This is not a web address. Start it with "https://", or a path with "/".';
const FILE_NAME =
  /^[^/?]*\.(?:html?|php|aspx?|jsp|pdf|xml|txt|js|css|json|jpe?g|png|gif|svg|webp|zip)(?:[/?#]|$)/i;

/** The URL or path that was meant, or nothing if that is not clear. */
export function readUrl(typed: string): string | undefined {
  const text = unquote(typed) || "/";
  if (text.startsWith("/")) return text;
  if (/^https?:\/\//i.test(text)) return URL.canParse(text) ? text : undefined;
  const hasHost =
    /^(?:localhost|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)(?::\d+)?(?:[/?#]|$)/u.test(text) && !FILE_NAME.test(text);
  if (hasHost) return readUrl(`https://${text}`);
  return /^[^/?]*[:\s\\]/.test(text) ? undefined : `/${text}`;
}

export function readAsHint(typed: string, url: string): string[] {
  return typed.trim() && typed.trim() !== url ? [`Read as ${url}`] : [];
}
