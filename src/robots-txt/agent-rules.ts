import { refuse } from "../errors.js";
import { longestDelay, readAgentRecords } from "./agent-records.js";
import { compile } from "./compile.js";
import type { Source } from "./source.js";
import type { Dialect } from "./modes.js";
import { type Selection, selectGroups } from "./selection.js";
import type { Trie } from "./trie.js";
import { allows, describeRule, findRule, NO_MATCH, OVER_BUDGET } from "./trie-match.js";
import type { Explanation, Mode, OtherRecord, Reason, Rule } from "./types.js";
import { MAX_URL_LENGTH, parseUrl, plainPathStart } from "./url.js";

/** What one check may cost, in characters swept; a character walked in the tree counts as eight. */
export const WORK_BUDGET = 12_000_000;
/** How many checks are answered from the raw lines before an index is worth building. */
const CHECKS_BEFORE_INDEX = 2;
/** Up to this length, a check that costs a twentieth of the budget there stays within it on the full index. */
const SHORT_PATH = 200;
const TRAINING_TOKEN = "__usage_ai-training";
const NO_RECORDS: readonly OtherRecord[] = [];

/** What a robots.txt says to one crawler. After a few checks it no longer holds the file's text. */
export class AgentRules {
  readonly #dialect: Dialect;
  readonly #origin: string | undefined;
  readonly #hasGroup: boolean;
  #pending: { source: Source; selection: Selection; checks: number } | undefined;
  #trie: Trie | undefined;
  #records: readonly OtherRecord[] | undefined;
  #training: AgentRules | null | undefined;

  /** @internal */
  constructor(source: Source, selection: Selection) {
    this.#dialect = source.lines.dialect;
    this.#origin = source.origin;
    this.#hasGroup = selection.spans.length > 0;
    this.#pending = { source, selection, checks: 0 };
  }

  get mode(): Mode {
    return this.#dialect.mode;
  }

  /** Seconds to wait between requests, if the file says. */
  get crawlDelay(): number | undefined {
    return longestDelay(this.records);
  }

  /** The extension records meant for this agent: delays, rates, visit times, licences and usage signals. */
  get records(): readonly OtherRecord[] {
    const pending = this.#pending;
    if (pending && !this.#records) {
      const records = readAgentRecords(pending.source.lines, pending.selection);
      if (records.length > 0) this.#records = records.slice();
    }
    return this.#records ?? NO_RECORDS;
  }

  /** @internal The file's group for the shared AI training token, which `*` never stands in for. */
  get training(): AgentRules | null {
    const pending = this.#pending;
    if (pending && this.#training === undefined) {
      const { source } = pending;
      const selection = selectGroups(source.lines, source.groups, [TRAINING_TOKEN]);
      this.#training =
        selection.name === pending.selection.name && selection.name
          ? this
          : selection.name
            ? new AgentRules(source, selection)
            : null;
    }
    return this.#training ?? null;
  }

  /** Whether the URL may be fetched. Takes an absolute URL, or a path that starts with `/`. */
  isAllowed(url: string | URL): boolean {
    return this.#check(url, false) as boolean;
  }

  /** The same verdict as `isAllowed`, with its reason and the deciding line. */
  explain(url: string | URL): Explanation {
    return this.#check(url, true) as Explanation;
  }

  #check(url: string | URL, explain: boolean): boolean | Explanation {
    let text = typeof url === "string" ? url : (url?.href ?? refuse("invalid-argument", "The URL", "a string or a URL", url));
    if (text.length > MAX_URL_LENGTH) return answer(explain, false, "url-too-long");
    let start = plainPathStart(text);
    const origin = this.#origin;
    if (origin && start !== 0 && !(start === origin.length && text.startsWith(origin))) {
      if ((parseUrl(text)?.origin ?? origin) !== origin) refuse("wrong-origin", "The URL", `on ${origin}`, text);
    }
    if (start < 0) {
      const path = this.#dialect.path(text);
      if (path === undefined) return answer(explain, false, "invalid-url");
      text = path;
      start = 0;
    }
    // RFC 9309 §2.2.2: the file itself is always allowed.
    if (text.length - start === 11 && this.#dialect.exemptsRobotsTxt && text.endsWith("/robots.txt")) {
      return answer(explain, true, "robots-txt");
    }

    let trie = this.#trie;
    let rule = OVER_BUDGET;
    const pending = this.#pending;
    if (pending && pending.checks++ < CHECKS_BEFORE_INDEX && text.length - start <= SHORT_PATH) {
      trie = compile(pending.source.lines, pending.selection.spans, text, start);
      rule = findRule(trie, text, start, WORK_BUDGET / 20);
    }
    // Only the full index may refuse, so the first check and the thousandth agree.
    if (!trie || rule === OVER_BUDGET) {
      trie = this.#trie ?? this.#buildIndex();
      rule = findRule(trie, text, start, WORK_BUDGET);
    }
    if (rule === OVER_BUDGET) return answer(explain, false, "too-complex");
    // RFC 9309 §2.2.1, §2.2.2: with no group or no matching rule, the URL is allowed.
    if (rule === NO_MATCH) return answer(explain, true, this.#hasGroup ? "no-matching-rule" : "no-matching-group");
    return explain ? explained(describeRule(trie, rule, text, start)) : allows(trie, rule);
  }

  /** Copies out all that is needed from the file, and lets go of it. */
  #buildIndex(): Trie {
    const { source, selection } = this.#pending as { source: Source; selection: Selection };
    this.#records = this.records;
    const training = this.training;
    this.#pending = undefined;
    if (training && training.#pending) training.#buildIndex();
    this.#trie = compile(source.lines, selection.spans);
    return this.#trie;
  }
}

function answer(explain: boolean, allowed: boolean, reason: Reason): boolean | Explanation {
  return explain ? { allowed, reason } : allowed;
}

function explained(rule: Rule): Explanation {
  return { allowed: rule.type === "allow", reason: "rule", rule };
}
