import { throwMistake } from "../base/errors.js";
import { plainPathStart, spellsOrigin } from "../base/plain-url.js";
import { MAX_URL_LENGTH, parseUrl, urlText } from "../base/url.js";
import { longestDelay, readAgentRecords } from "./agent-records.js";
import { findCandidates } from "./match/candidates.js";
import { compileLines, findRuleLines } from "./match/compile.js";
import { normalPaths } from "./match/normal-form.js";
import { NoRule, type RuleIndex } from "./match/rule-index.js";
import { MAX_PATH_LENGTH, SHORT_PATH } from "./match/scratch.js";
import { allows, describeRule, findRule } from "./match/search.js";
import type { OtherRecord } from "./syntax/groups.js";
import type { Dialect } from "./syntax/modes.js";
import { type Selection, selectGroups } from "./syntax/selection.js";
import type { Source } from "./syntax/source.js";
import type { Explanation, Reason } from "./types.js";

export const TRAINING_TOKEN = "__usage_ai-training";

/** What the rules are built from, until they are indexed. */
interface Unindexed {
  readonly source: Source;
  readonly selection: Selection;
  wasChecked: boolean;
}

/** What a robots.txt says to one crawler. Once two checks have reached its rules, it lets go of the file. */
export class AgentRules {
  /** The name whose groups apply, in lower case: one of the agent's own, or `*`. `undefined` if none does. */
  readonly group: string | undefined;
  /** @internal Records above this line are for every agent. 0 if the file has no group. */
  readonly firstAgentLine: number;
  readonly #dialect: Dialect;
  readonly #origin: string | undefined;
  readonly #alwaysReadsHomePage: boolean;
  #unindexed: Unindexed | undefined;
  /** Once the file has been let go, this is unset only if there are no rules. */
  #index: RuleIndex | undefined;
  #records: readonly OtherRecord[] | undefined;
  #training: AgentRules | false | undefined;

  /** @internal */
  constructor(source: Source, selection: Selection, alwaysReadsHomePage = false) {
    this.#alwaysReadsHomePage = alwaysReadsHomePage;
    const { lines } = source;
    this.group = selection.spans.length > 0 ? selection.name : undefined;
    this.firstAgentLine = (lines.agentLines[0] ?? -1) + 1;
    this.#dialect = lines.dialect;
    this.#origin = source.origin;
    this.#unindexed = { source, selection, wasChecked: false };
  }

  /** Whether the URL may be fetched. Takes an absolute URL, or a path that starts with `/`. */
  readonly isAllowed = (url: string | URL): boolean => this.#check(url, false) as boolean;

  /** The same verdict as `isAllowed`, with its reason and the deciding line. */
  readonly explain = (url: string | URL): Explanation => this.#check(url, true) as Explanation;

  /** Seconds to wait between requests, if the file says. */
  get crawlDelay(): number | undefined {
    return longestDelay(this.records);
  }

  /** The extension records meant for this agent: delays, rates, visit times, licences and usage signals. */
  get records(): readonly OtherRecord[] {
    const unindexed = this.#unindexed;
    if (unindexed) this.#records ??= readAgentRecords(unindexed.source.lines, unindexed.selection);
    return this.#records as readonly OtherRecord[];
  }

  /** @internal The file's group for the shared AI training token, which `*` never stands in for. */
  get training(): AgentRules | false {
    const source = this.#unindexed?.source;
    if (source && this.#training === undefined) {
      const selection = selectGroups(source.lines, source.groups, [TRAINING_TOKEN]);
      const rules = selection.spans.length > 0 && new AgentRules(source, selection);
      if (rules) rules.#training = false;
      this.#training = rules;
    }
    return this.#training as AgentRules | false;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return { group: this.group, records: this.records };
  }

  #check(url: string | URL, explain: boolean): boolean | Explanation {
    const text = urlText(url);
    if (text.length > MAX_URL_LENGTH) return answer(explain, false, "url-too-long");
    const start = plainPathStart(text);
    const origin = this.#origin;
    if (
      origin &&
      text[0] !== "/" &&
      !spellsOrigin(text, start, origin) &&
      (parseUrl(text)?.origin ?? origin) !== origin
    )
      throwMistake("wrong-origin", "The URL", `on ${origin}`, text);
    return start < 0 ? this.#checkUnusual(text, explain) : this.#checkPath(text, start, explain);
  }

  /** For a URL that needs the full parser. It is allowed only if every way to read it is. */
  #checkUnusual(url: string, explain: boolean): boolean | Explanation {
    const answers = normalPaths(url, this.#dialect.mode).map((path) =>
      path.length > MAX_PATH_LENGTH
        ? answer(explain, false, "url-too-long")
        : this.#checkPath(path, 0, explain),
    );
    const refusal = answers.find((each) => !(explain ? (each as Explanation).allowed : each));
    return refusal ?? answers[0] ?? answer(explain, false, "invalid-url");
  }

  /** Checks `text[start..]`, which is a path in normal form. */
  #checkPath(text: string, start: number, explain: boolean): boolean | Explanation {
    // RFC 9309 §2.2.2: the file itself is always allowed.
    if (text.length - start === 11 && this.#dialect.exemptsRobotsTxt && text.endsWith("/robots.txt"))
      return answer(explain, true, "robots-txt");
    const index = this.#unindexed ? this.#prepare(this.#unindexed, text, start) : this.#index;
    const rule = index ? findRule(index, text, start) : NoRule.NoMatch;
    if (rule === NoRule.OverBudget) return answer(explain, false, "too-complex");
    // RFC 9309 §2.2.1, §2.2.2: with no group or no matching rule, the URL is allowed.
    if (!index || rule === NoRule.NoMatch)
      return answer(explain, true, this.group === undefined ? "no-matching-group" : "no-matching-rule");
    const allowed = allows(index, rule);
    if (this.#alwaysReadsHomePage && !allowed && text.length - start === 1)
      return answer(explain, true, "home-page");
    return explain ? { allowed, reason: "rule", rule: describeRule(index, rule, text, start) } : allowed;
  }

  /** The first check gets an index of only the rules that may match its path; the second builds the lasting one. */
  #prepare(unindexed: Unindexed, text: string, start: number): RuleIndex | undefined {
    if (!unindexed.wasChecked && text.length - start <= SHORT_PATH) {
      unindexed.wasChecked = true;
      const { lines } = unindexed.source;
      const { spans } = unindexed.selection;
      const candidates = spans.length > 0 ? findCandidates(lines, spans, text, start) : [];
      if (candidates) return candidates.length > 0 ? compileLines(lines, candidates, false) : undefined;
    }
    this.#letGoOfFile();
    return this.#index;
  }

  /** Copies out all that is needed. The file goes last, so that an interrupted call can simply be made again. */
  #letGoOfFile(): void {
    if (!this.#unindexed) return;
    const {
      source: { lines },
      selection,
    } = this.#unindexed;
    this.#records = this.records;
    // The training group must let go of the file too.
    if (this.training) this.training.#letGoOfFile();
    const ruleLines = findRuleLines(lines, selection.spans);
    this.#index = ruleLines.length > 0 ? compileLines(lines, ruleLines, true) : undefined;
    this.#unindexed = undefined;
  }
}

function answer(explain: boolean, allowed: boolean, reason: Reason): boolean | Explanation {
  return explain ? { allowed, reason } : allowed;
}
