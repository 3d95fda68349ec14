import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import type { Agent } from "../base/agent.js";
import { type BodyInput, readText, sizeOf } from "../base/text.js";
import { namesOf } from "./audience.js";
import { findMetas } from "./html-metas.js";
import { readMetaTags, TDM_RESERVATION } from "./meta-tags.js";
import type { PageDirectives } from "./types.js";
import { combine } from "./vocabulary.js";

/** Well below the longest string that engines can hold. */
export const MAX_PAGE_SIZE = 134_217_728;

const META_START = /<meta/gi;
/** The rest of a tag so tidy that any reading finds the same attributes. It holds no "<", so no text is read twice. */
const TIDY_ATTRIBUTES = /(?:[\t\n\r ]+[\w:-]+(?:="[^"<]*"|='[^'<]*'|=[\w:.-]+)?){0,20}[\t\n\r ]*\/?>/y;
const NAME_ATTRIBUTE = /name=["']?\s*([\w.-]*)(&?)/gi;

function mayBeNamed(attributes: string, wanted: readonly string[]): boolean {
  NAME_ATTRIBUTE.lastIndex = 0;
  for (let found = NAME_ATTRIBUTE.exec(attributes); found; found = NAME_ATTRIBUTE.exec(attributes)) {
    // After "&", a character reference may spell the rest.
    if (found[2] || wanted.includes((found[1] as string).toLowerCase())) return true;
    // What looked like a value may be the start of the next attribute.
    NAME_ATTRIBUTE.lastIndex = found.index + 1;
  }
  return false;
}

/** The last place where a meta with one of these names could stand, or -1. No tag after it can matter. */
function lastPossibleMeta(html: string, wanted: readonly string[]): number {
  let last = -1;
  META_START.lastIndex = 0;
  while (META_START.test(html)) {
    const at = META_START.lastIndex;
    TIDY_ATTRIBUTES.lastIndex = at;
    // Such as <metadata>, which is common in SVG.
    if (/\w/.test(html.charAt(at))) continue;
    if (!TIDY_ATTRIBUTES.test(html) || mayBeNamed(html.slice(at, TIDY_ATTRIBUTES.lastIndex), wanted))
      last = at - 1;
  }
  return last;
}

/**
 * Reads a page's robots metas for one crawler, as a browser with scripts off finds them.
 * @example parseMetaRobots('<meta name="robots" content="noarchive">', "ExampleBot").archive // false
 */
export function parseMetaRobots(
  html: BodyInput,
  agent: Agent,
  options?: { contentType?: string | null },
): PageDirectives {
  const type = options?.contentType ?? "";
  // Every other encoding spells metas as UTF-8 does.
  const charset = /charset="?(utf-16(?:be)?)/i.exec(type)?.[1];
  return readMetaRobots(
    charset && typeof html !== "string" ? legacyHookDecode(html, charset) : html,
    agent,
    /xhtml/i.test(type),
  );
}

/** In XHTML, `<script/>` is closed already. */
export function readMetaRobots(html: BodyInput, agent: Agent, isXhtml: boolean): PageDirectives {
  const names = namesOf(agent);
  const truncated = sizeOf(html) > MAX_PAGE_SIZE;
  const text = readText(html, MAX_PAGE_SIZE);
  const until = lastPossibleMeta(text, ["robots", TDM_RESERVATION, ...names]);
  return combine(until < 0 ? [] : readMetaTags(findMetas(text, until, isXhtml), names), truncated);
}
