import { throwMistake } from "../base/errors.js";
import { plainPathStart, spellsOrigin } from "../base/plain-url.js";
import { MAX_URL_LENGTH, parseUrl, urlText } from "../base/url.js";
import { longestDelay, readAgentRecords } from "./agent-records.js";
import { compile, findRuleLines } from "./compile.js";
import { WORK_BUDGET } from "./limits.js";
import type { Dialect } from "./modes.js";
import { type Selection, selectGroups } from "./selection.js";
import { firstTrie, type Pending } from "./shortcuts/first-check.js";
import type { Source } from "./source.js";
import { NO_MATCH, OVER_BUDGET, type Trie } from "./trie.js";
import { allows, describeRule, findRule } from "./trie-match.js";
import type { Explanation, OtherRecord, Reason } from "./types.js";

const TRAINING_TOKEN = "__usage_ai-training";

/** What a robots.txt says to one crawler. Once two checks have reached its rules, it lets go of the file's text. */
export class AgentRules {
  readonly #dialect: Dialect;
  readonly #origin: string | undefined;
  readonly #hasGroup: boolean;
  #pending: Pending | undefined;
  #trie: Trie | undefined;
  #records: readonly OtherRecord[] | undefined;
  #training: AgentRules | false | undefined;

  /** @internal */
  constructor(source: Source, selection: Selection, training?: false) {
    this.#dialect = source.lines.dialect;
    this.#origin = source.origin;
    this.#training = training;
    this.#hasGroup = selection.spans.length > 0;
    this.#pending = { scanned: source, selection };
  }

  /** Seconds to wait between requests, if the file says. */
  get crawlDelay(): number | undefined {
    return longestDelay(this.records);
  }

  /** The extension records meant for this agent: delays, rates, visit times, licences and usage signals. */
  get records(): readonly OtherRecord[] {
    const pending = this.#pending;
    if (pending) this.#records ??= readAgentRecords(pending.scanned.lines, pending.selection);
    return this.#records as readonly OtherRecord[];
  }

  /** @internal The file's group for the shared AI training token, which `*` never stands in for. */
  get training(): AgentRules | false {
    const source = this.#pending?.scanned;
    if (source && this.#training === undefined) {
      const selection = selectGroups(source.lines, source.groups, [TRAINING_TOKEN]);
      this.#training = selection.spans.length > 0 && new AgentRules(source, selection, false);
    }
    return this.#training as AgentRules | false;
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
    let text = urlText(url);
    if (text.length > MAX_URL_LENGTH) return answer(explain, false, "url-too-long");
    let start = SHORTCUTS ? plainPathStart(text) : -1;
    const origin = this.#origin;
    if (origin && text[0] !== "/" && !(SHORTCUTS && spellsOrigin(text, start, origin))) {
      if ((parseUrl(text)?.origin ?? origin) !== origin)
        throwMistake("wrong-origin", "The URL", `on ${origin}`, text);
    }
    if (!SHORTCUTS || start < 0) {
      const path = this.#dialect.pathOf(text);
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

    let trie = SHORTCUTS && this.#pending ? firstTrie(this.#pending, text, start) : undefined;
    let rule = SHORTCUTS && trie ? findRule(trie, text, start, WORK_BUDGET / 100) : OVER_BUDGET;
    // Only the full index may refuse, so the first check and the thousandth agree.
    if (!SHORTCUTS || !trie || rule === OVER_BUDGET) {
      this.#trie ??= this.#index();
      trie = this.#trie;
      rule = findRule(trie, text, start, WORK_BUDGET);
    }
    if (rule === OVER_BUDGET) return answer(explain, false, "too-complex");
    // RFC 9309 §2.2.1, §2.2.2: with no group or no matching rule, the URL is allowed.
    if (rule === NO_MATCH)
      return answer(explain, true, this.#hasGroup ? "no-matching-rule" : "no-matching-group");
    const allowed = allows(trie, rule);
    return explain ? { allowed, reason: "rule", rule: describeRule(trie, rule, text, start) } : allowed;
  }

  /** Copies out all that is needed from the file, and lets go of it. */
  #index(): Trie {
    const { scanned, selection } = this.#pending as Pending;
    this.#records = this.records;
    const training = this.training;
    this.#pending = undefined;
    if (training) training.#trie ??= training.#index();
    return compile(scanned.lines, findRuleLines(scanned.lines, selection.spans), true);
  }
}

function answer(explain: boolean, allowed: boolean, reason: Reason): boolean | Explanation {
  return explain ? { allowed, reason } : allowed;
}
