import type { CheckResult } from "../client/types.js";
import type { CrawleeRequest } from "./internals.js";

/** Requests that must wait, and for how long each has been meeting an outage. */
export class Postponements {
  readonly #entries = new Map<string, { retryAt: number; outageSince: number | undefined }>();
  readonly #giveUpAfterMs: number;

  constructor(giveUpAfterMs: number) {
    this.#giveUpAfterMs = giveUpAfterMs;
  }

  /** False once the outage has lasted too long: a dead site must not keep the crawl running for good. */
  postpone({ uniqueKey }: CrawleeRequest, { reason, retryAt = 0 }: CheckResult): boolean {
    const now = Date.now();
    const outageSince =
      reason === "unreachable" ? (this.#entries.get(uniqueKey)?.outageSince ?? now) : undefined;
    const giveUpAt = (outageSince ?? Number.POSITIVE_INFINITY) + this.#giveUpAfterMs;
    if (now >= giveUpAt) {
      this.#entries.delete(uniqueKey);
      return false;
    }
    this.#entries.set(uniqueKey, { retryAt: Math.min(retryAt, giveUpAt), outageSince });
    return true;
  }

  waitMs({ uniqueKey }: CrawleeRequest): number {
    return (this.#entries.get(uniqueKey)?.retryAt ?? 0) - Date.now();
  }

  forget({ uniqueKey }: CrawleeRequest): void {
    this.#entries.delete(uniqueKey);
  }
}
