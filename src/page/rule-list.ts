import { parseDate } from "../base/dates.js";
import type { Directive } from "./types.js";
import { isKnownRule, takesValue } from "./vocabulary.js";

// No specification exists. docs/pages.md gives the grammar, which follows Google's and MDN's examples.
const WORD = /([\s,;:"']*)([^\s,;:="']+)(\s*[:=])?/y;
const DATE_PART = /([\s,"']{0,20})([^\s,;"']{1,60})/y;
const MAX_DATE_PARTS = 12;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*$/i;

interface Word {
  readonly text: string;
  /** In lower case. */
  readonly name: string;
  /** Whether a comma or semicolon stands before it. */
  readonly startsItem: boolean;
  /** The `:` or `=` after it, if any. */
  readonly mark: string | undefined;
  readonly end: number;
}

export interface Item {
  readonly name: string;
  readonly value: string | undefined;
  readonly startsItem: boolean;
  /** The agent prefix directly before the rule. */
  readonly prefix: string | undefined;
}

function wordAt(text: string, at: number): Word | undefined {
  WORD.lastIndex = at;
  const found = WORD.exec(text);
  if (!found) {
    // Only a stray "=" stops the pattern short of the end.
    const resume = /[\s,;:="']*/y;
    resume.lastIndex = at;
    resume.test(text);
    const word = resume.lastIndex < text.length ? wordAt(text, resume.lastIndex) : undefined;
    return word && { ...word, startsItem: /[,;]/.test(text.slice(at, resume.lastIndex)) };
  }
  const [, gap = "", word = "", mark] = found;
  const startsItem = gap.includes(",") || gap.includes(";");
  return { text: word, name: word.toLowerCase(), startsItem, mark: mark?.at(-1), end: WORD.lastIndex };
}

/** The places where a date could end. It holds blanks, colons and commas of its own, but never a rule or a prefix. */
function possibleDateEnds(text: string, start: number): number[] {
  const ends: number[] = [];
  DATE_PART.lastIndex = start;
  for (let previous = ""; ends.length < MAX_DATE_PARTS; ) {
    const [whole, gap = "", part = ""] = DATE_PART.exec(text) ?? [];
    if (
      !whole ||
      isKnownRule(part.toLowerCase().replace(/=.*/, "")) ||
      /^(?!gmt-|utc-)[a-z][^:+]*:/i.test(part)
    )
      break;
    if (gap.includes(",") && !(WEEKDAY.test(previous) || /^\d+(?:$|:\d)/.test(part))) break;
    // A time or an offset belongs to the date even if it spoils it.
    if (/^[\d+-]/.test(part)) ends.fill(start);
    ends.push(DATE_PART.lastIndex);
    previous = part;
  }
  return ends;
}

/** The longest stretch that is a date, and where it ends; failing that, all that might have been one. */
function readDate(text: string, start: number): [value: string, end: number] {
  const upTo = (end: number): string => text.slice(start, end).replace(/["']/g, "").trim();
  const ends = possibleDateEnds(text, start).reverse();
  const end = ends.find((candidate) => parseDate(upTo(candidate))) ?? ends[0] ?? start;
  return [upTo(end), end];
}

/** Whether `next` is the value of `word`. A restriction is never swallowed by a neighbour that lacks its value. */
function isValueOf(word: Word, next: Word): boolean {
  if (next.startsItem) return false;
  if (takesValue(word.name)) return !isKnownRule(next.name) || next.name === "none";
  if (!word.mark || isKnownRule(word.name)) return false;
  return !isKnownRule(next.name) || next.name === "none" || next.name === "all";
}

/**
 * Splits a header line or a meta's content into rules. An unknown word with a colon is an agent prefix if
 * `isPrefix` says so, given whether a known rule follows it.
 */
export function splitRules(
  text: string,
  isPrefix: (word: string, ruleFollows: boolean) => boolean,
  onItem: (item: Item) => void,
): void {
  let prefix: string | undefined;
  for (let word = wordAt(text, 0); word; ) {
    const { name, startsItem } = word;
    let value: string | undefined;
    let next = wordAt(text, word.end);
    if (
      word.mark === ":" &&
      !isKnownRule(name) &&
      next &&
      !next.startsItem &&
      isPrefix(name, isKnownRule(next.name))
    ) {
      prefix = name;
    } else {
      if (name === "unavailable_after") {
        const [date, end] = readDate(text, word.end);
        value = date;
        next = wordAt(text, end);
      } else if (next && isValueOf(word, next)) {
        // In "futurerule: abot: noindex" the middle word is a prefix, not a value.
        if (next.mark !== ":" || !isPrefix(next.name, isKnownRule(wordAt(text, next.end)?.name ?? ""))) {
          value = next.text;
          next = wordAt(text, next.end);
        }
      }
      onItem({ name, value, startsItem, prefix });
      prefix = undefined;
    }
    word = next;
  }
}

export function toDirective(
  { name, value }: Pick<Item, "name" | "value">,
  agent: string | undefined,
  source: Directive["source"],
): Directive {
  if (agent === undefined) return value === undefined ? { name, source } : { name, value, source };
  return value === undefined ? { name, agent, source } : { name, value, agent, source };
}
