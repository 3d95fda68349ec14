import type { Agent } from "../base/agent.js";
import { type HeaderFields, headerValue } from "../base/headers.js";
import { addressee, namesOf } from "./audience.js";
import { DirectiveList } from "./directive-list.js";
import { type HeaderInput, toHeaderFields, X_ROBOTS_TAG } from "./header-input.js";
import { splitRules, toDirective } from "./rule-list.js";
import type { PageDirectives } from "./types.js";
import { forbids } from "./vocabulary.js";

function readLine(line: string, mayBeJoined: boolean, names: readonly string[], found: DirectiveList): void {
  const isOurs = (agent: string | undefined): boolean => agent === undefined || names.includes(agent);
  let scope: string | undefined;
  let mayBeNewLine = false;
  // An unknown rule taken for a prefix would hide the rules after it, so a known rule must follow.
  const isPrefix = (word: string, ruleFollows: boolean): boolean => ruleFollows || isOurs(addressee(word));
  splitRules(line, isPrefix, (item) => {
    if (item.prefix !== undefined) scope = addressee(item.prefix);
    mayBeNewLine = item.prefix === undefined && (mayBeNewLine || (mayBeJoined && item.startsItem));
    if (isOurs(scope)) found.add(toDirective(item, scope, "header"));
    // After a comma this may have been a line of its own, and a lost noindex or noai gets a page used.
    else if (mayBeNewLine && (forbids(item.name, "index") || /^no(?:image)?ai$/.test(item.name)))
      found.add(toDirective(item, undefined, "header"));
  });
}

export function readHeader(fields: HeaderFields, names: readonly string[], found: DirectiveList): void {
  const value = headerValue(fields, X_ROBOTS_TAG);
  if (typeof value === "string") readLine(value, true, names, found);
  else for (const line of value) readLine(line, false, names, found);
}

/**
 * Reads `X-Robots-Tag` for one crawler. An array of lines keeps each line's scope exactly.
 * @example parseXRobotsTag("otherbot: nofollow, examplebot: noindex", "ExampleBot").index // false
 */
export function parseXRobotsTag(header: HeaderInput, agent: Agent): PageDirectives {
  const found = new DirectiveList();
  readHeader(toHeaderFields(header ?? []), namesOf(agent), found);
  return found.toPage();
}
