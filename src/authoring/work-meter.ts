import type { AgentRules } from "../robots/agent-rules.js";
import { scratch } from "../robots/match/scratch.js";
import type { Explanation } from "../robots/types.js";

// All in the units of the matcher's own budget, where a step in its tree counts 8.
const BASE_WORK = 50_000_000;
const WORK_PER_BYTE = 100;
const WORK_PER_CHECK = 50;

/**
 * Asking the matcher about every rule of a file can take quadratic time. This counts what the questions cost, so
 * that a small file is always analysed whole, and a large one in time that is linear in its size.
 */
export class WorkMeter {
  #left: number;

  /** `passes` is how many questions the job asks about each rule, in multiples of what the linter asks. */
  constructor(fileSize: number, passes = 1) {
    this.#left = passes * (BASE_WORK + WORK_PER_BYTE * fileSize);
  }

  get isSpent(): boolean {
    return this.#left < 0;
  }

  /** Counts one more reading of this many bytes of the file. */
  countBytes(bytes: number): void {
    this.#left -= 8 * bytes;
  }

  /** Runs a search for this URL, and counts what it cost. */
  measure<Result>(url: string, search: () => Result): Result {
    scratch.work = 0;
    const result = search();
    this.#left -= scratch.work + WORK_PER_CHECK + url.length;
    return result;
  }

  explain(rules: AgentRules, url: string): Explanation {
    return this.measure(url, () => rules.explain(url));
  }
}
