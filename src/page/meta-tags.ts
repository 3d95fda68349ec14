import type { Agent } from "../base/agent.js";
import { invalidArgument } from "../base/errors.js";
import { addressee, namesOf } from "./audience.js";
import { splitRules, toDirective } from "./rule-list.js";
import type { Directive, PageDirectives } from "./types.js";
import { combine } from "./vocabulary.js";

/** A DOM `meta` element fits. */
export interface MetaTag {
  readonly name?: string | null;
  readonly content?: string | null;
}

export const TDM_RESERVATION = "tdm-reservation";

export function readMetaTags(tags: Iterable<MetaTag>, names: readonly string[]): Directive[] {
  const found: Directive[] = [];
  for (const tag of tags) {
    const name = tag.name?.trim().toLowerCase() ?? "";
    const content = tag.content ?? "";
    const agent = addressee(name);
    if (name === TDM_RESERVATION) found.push({ name, value: content.trim(), source: "meta" });
    else if (agent === undefined ? name !== "*" : names.includes(agent)) {
      for (const item of splitRules(content, () => false)) found.push(toDirective(item, agent, "meta"));
    }
  }
  return found;
}

/**
 * Reads meta tags that were already taken out of a page. Pulls in no HTML parser.
 * @example parseMetaTags(document.querySelectorAll("meta"), "ExampleBot")
 */
export function parseMetaTags(tags: Iterable<MetaTag>, agent: Agent): PageDirectives {
  if (typeof tags !== "object" || !tags?.[Symbol.iterator]) invalidArgument("The tags", "a list", tags);
  return combine(readMetaTags(tags, namesOf(agent)));
}
