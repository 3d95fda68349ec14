import type { Agent } from "../base/agent.js";
import { invalidOption } from "../base/errors.js";
import { knownOptions } from "../base/options.js";
import { type BodyInput, MAX_PAGE_SIZE, readText, sizeOf } from "../base/text.js";
import { namesOf } from "./audience.js";
import { DirectiveList } from "./directive-list.js";
import { findMetas } from "./html-metas.js";
import { readMetaTag } from "./meta-tags.js";
import type { PageDirectives } from "./types.js";
import { TDM_RESERVATION } from "./vocabulary.js";

export interface MetaOptions {
  /** The page's Content-Type. It tells XHTML from HTML, may name UTF-16, and may show that the body is no page. */
  contentType?: string | null | undefined;
}

/** A browser would look at a body that has no type, and may find HTML. */
export function mayBeHtml(contentType: string): boolean {
  return /^\s*$|text\/html|application\/xhtml\+xml/i.test(contentType);
}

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
export function parseMetaRobots(html: BodyInput, agent: Agent, options?: MetaOptions | null): PageDirectives {
  const type = knownOptions(options, ["contentType"]).contentType ?? "";
  if (typeof type !== "string") invalidOption("contentType", "a string", type);
  const names = namesOf(agent);
  const found = new DirectiveList();
  const isTooLong = sizeOf(html) > MAX_PAGE_SIZE;
  if (!mayBeHtml(type)) return found.toPage();
  // Every other encoding spells metas as UTF-8 does.
  const text = readText(html, MAX_PAGE_SIZE, /charset="?(utf-16(?:be)?)/i.exec(type)?.[1]);
  const until = lastPossibleMeta(text, ["robots", TDM_RESERVATION, ...names]);
  const isComplete =
    until < 0 || findMetas(text, until, /xhtml/i.test(type), (tag) => readMetaTag(tag, names, found));
  found.truncated = isTooLong || !isComplete;
  return found.toPage();
}
