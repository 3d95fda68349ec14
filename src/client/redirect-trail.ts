import { LRUCache } from "lru-cache";
import { MAX_REDIRECTS, withValidators } from "./network.js";
import type { FetchOptions } from "./types.js";

/** Any other header of the caller's may be a secret, so it never follows a redirect to another origin. */
const HARMLESS_HEADER = /^(?:user-agent|from|accept(?:-language|-encoding)?)$/;
const MAX_INTERRUPTED = 10_000;
/** How long after its `retryAt` a redirect is still taken for granted. */
const RESUME_WITHIN_MS = 60 * 60 * 1000;

/** The redirects of one fetch. */
interface Trail {
  readonly visited: URL[];
  /** The next address, which may be relative to the last. */
  target: string | URL;
}

/** With no cookies kept, an address that comes round again will redirect as it did before. */
export function isLoop({ visited }: Trail, next: string): boolean {
  return visited.length > MAX_REDIRECTS || visited.some(({ href }) => href === next);
}

export function headersFor(
  { visited }: Trail,
  next: URL | undefined,
  call: FetchOptions,
  userAgent: string,
): Headers {
  const headers = new Headers(call.headers);
  if (!headers.has("user-agent")) headers.set("user-agent", userAgent);
  // Validators describe the first URL. Sent to a redirect's target, they could hide a page that is new to us.
  if (visited.length === 0) return withValidators(headers, call.validators);
  if (visited.every(({ origin }) => origin === next?.origin)) return headers;
  return new Headers([...headers].filter(([name]) => HARMLESS_HEADER.test(name)));
}

/** Where a pause is longer than `maxWaitMs`, starting anew would spend every turn on the redirect. */
export class Trails {
  readonly #interrupted = new LRUCache<string, { trail: Trail; until: number }>({
    maxSize: MAX_INTERRUPTED,
    sizeCalculation: () => 1,
  });

  start(address: string | URL, now: number): Trail {
    const key = String(address);
    const held = this.#interrupted.get(key);
    this.#interrupted.delete(key);
    return held && held.until > now ? held.trail : { visited: [], target: address };
  }

  interrupt(address: string | URL, trail: Trail, retryAt: number): void {
    if (trail.visited.length > 0)
      this.#interrupted.set(String(address), { trail, until: retryAt + RESUME_WITHIN_MS });
  }
}
