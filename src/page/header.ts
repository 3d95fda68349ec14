import type { Agent } from "../base/agent.js";
import { type HeaderFields, headerValue } from "../base/headers.js";
import { addressee, namesOf } from "./audience.js";
import { splitRules, toDirective } from "./rule-list.js";
import type { Directive, PageDirectives } from "./types.js";
import { combine, forbids } from "./vocabulary.js";

/** One `X-Robots-Tag` value, its separate lines, or all of a response's headers. */
export type HeaderInput = string | readonly string[] | HeaderFields | null | undefined;

/** Whether the input is the `X-Robots-Tag` header alone. */
export function isBareHeader(input: NonNullable<HeaderInput>): input is string | readonly string[] {
  return typeof input === "string" || (Array.isArray(input) && typeof input[0] === "string");
}

function readLine(line: string, mayBeJoined: boolean, names: readonly string[], found: Directive[]): void {
  const isOurs = (agent: string | undefined): boolean => agent === undefined || names.includes(agent);
  let scope: string | undefined;
  let mayBeNewLine = false;
  // An unknown rule taken for a prefix would hide the rules after it, so a known rule must follow.
  for (const item of splitRules(line, (word, ruleFollows) => ruleFollows || isOurs(addressee(word)))) {
    if (item.prefix !== undefined) scope = addressee(item.prefix);
    mayBeNewLine = item.prefix === undefined && (mayBeNewLine || (mayBeJoined && item.startsItem));
    if (isOurs(scope)) found.push(toDirective(item, scope, "header"));
    // After a comma this may have been a line of its own, and a lost noindex gets a page listed.
    else if (mayBeNewLine && forbids(item.name, "index")) found.push(toDirective(item, undefined, "header"));
  }
}

export function readHeader(input: HeaderInput, names: readonly string[]): Directive[] {
  const found: Directive[] = [];
  if (input === null || input === undefined) return found;
  const value = isBareHeader(input) ? input : headerValue(input, "x-robots-tag");
  if (typeof value === "string") readLine(value, true, names, found);
  else for (const line of value) readLine(line, false, names, found);
  return found;
}

/**
 * Reads `X-Robots-Tag` for one crawler. An array of lines keeps each line's scope exactly.
 * @example parseXRobotsTag("otherbot: nofollow, examplebot: noindex", "ExampleBot").index // false
 */
export function parseXRobotsTag(header: HeaderInput, agent: Agent): PageDirectives {
  return combine(readHeader(header, namesOf(agent)));
}
