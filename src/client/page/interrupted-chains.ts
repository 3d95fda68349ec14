import { LRUCache } from "lru-cache";
import { type RedirectChain, startChain } from "../../http/redirects.js";
import type { CheckResult } from "../types.js";

const MAX_INTERRUPTED = 10_000;
/** How long after its `retryAt` a redirect is still taken for granted. */
const RESUME_WITHIN_MS = 60 * 60 * 1000;

/** GETs that had to wait between redirects. Where a pause is longer than `maxWaitMs`, starting anew would spend every turn on the first. */
export class InterruptedChains {
  readonly #held = new LRUCache<string, { chain: RedirectChain; until: number }>({
    maxSize: MAX_INTERRUPTED,
    sizeCalculation: () => 1,
  });
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  resumeOrStart(url: URL): RedirectChain {
    const held = this.#held.size > 0 ? this.#held.get(url.href) : undefined;
    if (held) this.#held.delete(url.href);
    return held && held.until > this.#now() ? held.chain : startChain(url);
  }

  /** Call with the result that stopped a chain. */
  interrupt(chain: RedirectChain, { retryAt }: CheckResult): void {
    const [first] = chain.visited;
    if (first && retryAt) this.#held.set(first.href, { chain, until: retryAt + RESUME_WITHIN_MS });
  }
}
