// The TDM Reservation Protocol's file, /.well-known/tdmrep.json.

import { PatternList } from "../robots/match/pattern-list.js";
import type { Preference, Purpose, Signal } from "./statements.js";

export const TDMREP_PATH = "/.well-known/tdmrep.json";

/** Text and data mining covers these uses, and not search. */
export const TDMREP_PURPOSES: readonly Purpose[] = ["training", "aiInput"];

/** In the file's own form, so that a list of them is a file too. Without a reservation, the paths are unset. */
export interface TdmRule {
  readonly location: string;
  readonly "tdm-reservation"?: 0 | 1;
}

/** `undefined` if the text is no JSON. A comment that a cache has put after it does no harm. */
function parseJson(text: string): unknown {
  const comment = text.trimEnd().endsWith("-->") ? text.lastIndexOf("<!--") : -1;
  try {
    return JSON.parse(comment < 0 ? text : text.slice(0, comment));
  } catch {
    return undefined;
  }
}

/** Whether the text was meant to state reservations, but which ones cannot be told. */
export function isBrokenTdmRep(text: string): boolean {
  return /^\s*[[{]/.test(text) && text.includes("tdm-reservation") && parseJson(text) === undefined;
}

/** The rules in file order. Any text parses: many sites answer every path with a page. */
export function readTdmRules(text: string): TdmRule[] {
  // Beyond the protocol: a lone rule with no list round it, a quoted number and a whole URL are read as meant.
  return [parseJson(text)].flat().flatMap((entry): TdmRule[] => {
    const { location, "tdm-reservation": value } = Object(entry);
    if (typeof location !== "string") return [];
    const reservation = value === 1 || value === "1" ? 1 : value === 0 || value === "0" ? 0 : undefined;
    return [{ location: location.replace(/^https?:\/\/[^/]*\/?/i, "/"), "tdm-reservation": reservation }];
  });
}

/** A site's reservations. */
export class TdmRep {
  readonly #rules: readonly TdmRule[];
  readonly #locations: PatternList;

  constructor(rules: readonly TdmRule[]) {
    this.#rules = rules;
    // The first rule that matches wins, not the longest.
    this.#locations = new PatternList(
      rules.map(({ location }) => location),
      "first",
    );
  }

  /** What the file says about the use of one URL. Where there is doubt, a reservation wins. */
  signals(url: string): Signal[] {
    return this.#locations.match(url).flatMap((place) => {
      const reservation = place === "too-complex" ? 1 : this.#rules[place]?.["tdm-reservation"];
      if (reservation === undefined) return [];
      const preference: Preference = reservation ? "disallowed" : "allowed";
      return {
        statement: Object.fromEntries(TDMREP_PURPOSES.map((use) => [use, preference])),
        origin: TDMREP_PATH,
      };
    });
  }
}
