import { LRUCache } from "lru-cache";
import type { CrawleeRequest } from "./internals.js";

/** Requests of one host come back this far apart at most, so that they do not all ask for the same turn. */
const MAX_SPACING_MS = 1000;
const MAX_REDIRECTS = 10;
const MAX_HOSTS = 10_000;

interface Postponement {
  retryAt: number;
  outageSince?: number;
  /** The redirects followed so far. The request goes on from the last. */
  readonly redirects: string[];
}

/** Requests that must wait, and how far each has come. */
export class Postponements {
  readonly #entries = new Map<string, Postponement>();
  readonly #lastReturn = new LRUCache<string, number>({ max: MAX_HOSTS });
  readonly #giveUpAfterMs: number;

  constructor(giveUpAfterMs: number) {
    this.#giveUpAfterMs = giveUpAfterMs;
  }

  #entry({ uniqueKey }: CrawleeRequest): Postponement {
    const entry = this.#entries.get(uniqueKey) ?? { retryAt: 0, redirects: [] };
    this.#entries.set(uniqueKey, entry);
    return entry;
  }

  /** False once an outage has lasted too long: a dead site must not keep the crawl running for good. */
  postpone(request: CrawleeRequest, { reason, retryAt = 0 }: { reason?: string; retryAt?: number }): boolean {
    const now = Date.now();
    const entry = this.#entry(request);
    entry.outageSince = reason === "unreachable" ? (entry.outageSince ?? now) : undefined;
    const giveUpAt = (entry.outageSince ?? Number.POSITIVE_INFINITY) + this.#giveUpAfterMs;
    entry.retryAt = Math.min(retryAt, giveUpAt);
    if (reason === "wait-too-long") {
      const { host } = new URL(this.nextUrl(request));
      const spacing = Math.min(Math.max(retryAt - now, 0), MAX_SPACING_MS);
      entry.retryAt = Math.max(retryAt, (this.#lastReturn.get(host) ?? 0) + spacing);
      this.#lastReturn.set(host, entry.retryAt);
    }
    return now < giveUpAt;
  }

  /** Starting anew would spend every turn on the redirect. False if there have been too many. */
  noteRedirect(request: CrawleeRequest, url: string): boolean {
    return this.#entry(request).redirects.push(url) <= MAX_REDIRECTS;
  }

  nextUrl({ uniqueKey, url }: CrawleeRequest): string {
    return this.#entries.get(uniqueKey)?.redirects.at(-1) ?? url;
  }

  waitMs({ uniqueKey }: CrawleeRequest): number {
    return (this.#entries.get(uniqueKey)?.retryAt ?? 0) - Date.now();
  }

  forget({ uniqueKey }: CrawleeRequest): void {
    this.#entries.delete(uniqueKey);
  }
}
