import type { Agent } from "../base/agent.js";
import { invalidArgument } from "../base/errors.js";
import { addressee, namesOf } from "./audience.js";
import { DirectiveList } from "./directive-list.js";
import { splitRules, toDirective } from "./rule-list.js";
import type { PageDirectives } from "./types.js";
import { TDM_RESERVATION } from "./vocabulary.js";

/** A DOM `meta` element fits. */
export interface MetaTag {
  readonly name?: string | null | undefined;
  readonly content?: string | null | undefined;
}

export function readMetaTag(tag: MetaTag, names: readonly string[], found: DirectiveList): void {
  const name = tag.name?.trim().toLowerCase() ?? "";
  const content = tag.content ?? "";
  const agent = addressee(name);
  if (name === TDM_RESERVATION) found.add({ name, value: content.trim(), source: "meta" });
  else if (agent === undefined ? name !== "*" : names.includes(agent))
    splitRules(
      content,
      () => false,
      (item) => found.add(toDirective(item, agent, "meta")),
    );
}

/**
 * Reads meta tags that were already taken out of a page. Pulls in no HTML parser.
 * @example parseMetaTags(document.querySelectorAll("meta"), "ExampleBot")
 */
export function parseMetaTags(tags: Iterable<MetaTag>, agent: Agent): PageDirectives {
  if (typeof tags !== "object" || !tags?.[Symbol.iterator]) invalidArgument("The tags", "a list", tags);
  const names = namesOf(agent);
  const found = new DirectiveList();
  for (const tag of tags) {
    // Cheerio's elements have a name too, but it is "meta".
    if (typeof tag !== "object" || !tag || "attribs" in tag)
      invalidArgument("Each tag", "{ name, content }", tag);
    readMetaTag(tag, names, found);
  }
  return found.toPage();
}
