import { dialectOf } from "../syntax/modes.js";
import { compilePatterns } from "./compile.js";
import { normalPaths } from "./normal-form.js";
import { lineOf, NoRule, type RuleIndex } from "./rule-index.js";
import { MAX_PATH_LENGTH } from "./scratch.js";
import { findRule } from "./search.js";

/** Path patterns from outside the rules, such as those of usage lines, matched as RFC 9309 matches rules. */
export class PatternList {
  readonly #index: RuleIndex;

  /** With `longest`, the earliest of equally long patterns wins. */
  constructor(patterns: readonly string[], winner: "longest" | "first") {
    this.#index = compilePatterns(patterns, { ...dialectOf("rfc9309"), firstMatch: winner === "first" });
  }

  /** For each way to read the URL, the place of the winning pattern in the list; -1 if none matches. */
  match(url: string): (number | "too-complex")[] {
    return normalPaths(url, "rfc9309").map((path) => {
      const rule = path.length > MAX_PATH_LENGTH ? NoRule.OverBudget : findRule(this.#index, path, 0);
      if (rule === NoRule.OverBudget) return "too-complex";
      return rule === NoRule.NoMatch ? -1 : lineOf(this.#index.bytes, rule) - 1;
    });
  }
}
