import { refuse } from "../errors.js";
import { longestDelay, readAgentRecords } from "./agent-records.js";
import { compile, compileFor } from "./compile.js";
import type { Dialect } from "./modes.js";
import { type Selection, selectGroups } from "./selection.js";
import type { Source } from "./source.js";
import type { Trie } from "./trie.js";
import { allows, describeRule, findRule, NO_MATCH, OVER_BUDGET } from "./trie-match.js";
import type { Explanation, Mode, OtherRecord, Reason, Rule } from "./types.js";
import { MAX_URL_LENGTH, parseUrl, plainPathStart } from "./url.js";

/** What one check may cost, in characters swept; a character walked in the tree counts as eight. */
export const WORK_BUDGET = 12_000_000;
/**
 * The first check of a path up to this length looks only at the rules that may match it. If that costs a twentieth
 * of the budget, the full index would have stayed within it too.
 */
const SHORT_PATH = 200;
const TRAINING_TOKEN = "__usage_ai-training";
const NO_RECORDS: readonly OtherRecord[] = [];

/** What a robots.txt says to one crawler. From its second check on, it no longer holds the file's text. */
export class AgentRules {
  readonly #dialect: Dialect;
  readonly #origin: string | undefined;
  readonly #hasGroup: boolean;
  #pending: { source: Source; selection: Selection; asked: boolean } | undefined;
  #trie: Trie | undefined;
  #records: readonly OtherRecord[] | undefined;
  #training: AgentRules | null | undefined;

  /** @internal */
  constructor(source: Source, selection: Selection) {
    this.#dialect = source.lines.dialect;
    this.#origin = source.origin;
    this.#hasGroup = selection.spans.length > 0;
    this.#pending = { source, selection, asked: false };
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
      if (!selection.name) this.#training = null;
      else
        this.#training = selection.name === pending.selection.name ? this : new AgentRules(source, selection);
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
    let text =
      typeof url === "string"
        ? url
        : (url?.href ?? refuse("invalid-argument", "The URL", "a string or a URL", url));
    if (text.length > MAX_URL_LENGTH) return answer(explain, false, "url-too-long");
    let start = plainPathStart(text);
    const origin = this.#origin;
    if (origin && start !== 0 && !(start === origin.length && text.startsWith(origin))) {
      if ((parseUrl(text)?.origin ?? origin) !== origin)
        refuse("wrong-origin", "The URL", `on ${origin}`, text);
    }
    if (start < 0) {
      const path = this.#dialect.path(text);
      if (path === undefined) return answer(explain, false, "invalid-url");
      // An octet takes three characters at most, so this many come from more than 16 KiB of UTF-8.
      if (path.length > 3 * MAX_URL_LENGTH) return answer(explain, false, "url-too-long");
      text = path;
      start = 0;
    }
    // RFC 9309 §2.2.2: the file itself is always allowed.
    if (text.length - start === 11 && this.#dialect.exemptsRobotsTxt && text.endsWith("/robots.txt")) {
      return answer(explain, true, "robots-txt");
    }

    let trie: Trie | null | undefined;
    let rule = OVER_BUDGET;
    const pending = this.#pending;
    if (pending && !pending.asked && text.length - start <= SHORT_PATH) {
      pending.asked = true;
      trie = compileFor(pending.source.lines, pending.selection.spans, text, start);
      if (trie !== undefined) rule = trie ? findRule(trie, text, start, WORK_BUDGET / 20) : NO_MATCH;
    }
    // Only the full index may refuse, so the first check and the thousandth agree.
    if (rule === OVER_BUDGET) {
      trie = this.#index();
      rule = findRule(trie, text, start, WORK_BUDGET);
    }
    if (rule === OVER_BUDGET) return answer(explain, false, "too-complex");
    // RFC 9309 §2.2.1, §2.2.2: with no group or no matching rule, the URL is allowed.
    if (!trie || rule === NO_MATCH)
      return answer(explain, true, this.#hasGroup ? "no-matching-rule" : "no-matching-group");
    return explain ? explained(describeRule(trie, rule, text, start)) : allows(trie, rule);
  }

  /** Copies out all that is needed from the file, and lets go of it. */
  #index(): Trie {
    if (this.#trie) return this.#trie;
    const { source, selection } = this.#pending as { source: Source; selection: Selection };
    this.#records = this.records;
    const training = this.training;
    this.#pending = undefined;
    if (training && training !== this) training.#index();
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
