import type { Agent } from "../agent.js";
import { type Body, readText, sizeOf } from "../text.js";
import { namesOf } from "./audience.js";
import { findMetas } from "./html-metas.js";
import { readMetaTags, TDM_RESERVATION } from "./meta-tags.js";
import type { PageDirectives } from "./types.js";
import { combine } from "./vocabulary.js";

/** Well below the longest string that engines can hold. */
export const MAX_PAGE_SIZE = 134_217_728;

const NAME_ATTRIBUTE = /name\s*=\s*(?:["']\s*)?([\w.-]*)(&?)/gi;

/** The last place where a `name` attribute could hold one of these names, or -1. No tag after it can matter. */
function lastPossibleName(html: string, wanted: readonly string[]): number {
  let last = -1;
  NAME_ATTRIBUTE.lastIndex = 0;
  for (let found = NAME_ATTRIBUTE.exec(html); found; found = NAME_ATTRIBUTE.exec(html)) {
    const value = (found[1] as string).toLowerCase();
    // After "&", a character reference may spell the rest.
    if (found[2] ? wanted.some((name) => name.startsWith(value)) : wanted.includes(value)) last = found.index;
    // The value may itself end in the "name" of the next attribute.
    NAME_ATTRIBUTE.lastIndex = found.index + 4;
  }
  return last;
}

/**
 * Reads a page's robots metas for one crawler, as a browser with scripts off finds them.
 * @example parseMetaRobots('<meta name="robots" content="noarchive">', "ExampleBot").archive // false
 */
export function parseMetaRobots(html: Body, agent: Agent): PageDirectives {
  return readMetaRobots(html, agent, false);
}

/** In XHTML, `<script/>` is closed already. */
export function readMetaRobots(html: Body, agent: Agent, isXhtml: boolean): PageDirectives {
  const names = namesOf(agent);
  const truncated = sizeOf(html) > MAX_PAGE_SIZE;
  const text = readText(html, MAX_PAGE_SIZE);
  const until = lastPossibleName(text, ["robots", TDM_RESERVATION, ...names]);
  return combine(until < 0 ? [] : readMetaTags(findMetas(text, until, isXhtml), names), truncated);
}
