import { LRUCache } from "lru-cache";
import { integerOption, knownOptions } from "../base/options.js";
import { readClock } from "../http/clock.js";
import type { Store } from "./store.js";

export interface MemoryStoreOptions {
  /** @default 100000 */
  maxEntries?: number | undefined;
  /** Counted as two bytes a character, for all but running pauses, which are small. @default 67108864 */
  maxBytes?: number | undefined;
  /** @default Date.now */
  now?: (() => number) | undefined;
}

interface Held {
  readonly value: string;
  readonly expiresAt: number;
  readonly pinnedUntil: number;
}

const SWEEP_INTERVAL_MS = 1000;

/** A bounded store for one process. When running pauses alone fill it, it refuses new hosts. */
export function createMemoryStore(given?: MemoryStoreOptions): Store {
  const options = knownOptions(given, ["maxEntries", "maxBytes", "now"]);
  const clock = readClock(options).now;
  const maxEntries = integerOption("maxEntries", options.maxEntries ?? 100_000, 1);
  const pinned = new Map<string, Held>();
  const evictable = new LRUCache<string, Held>({
    maxSize: integerOption("maxBytes", options.maxBytes ?? 64 * 1024 * 1024, 1),
    sizeCalculation: ({ value }, key) => 2 * (value.length + key.length),
  });
  let sweptAt = Number.NEGATIVE_INFINITY;

  function unpinFinished(now: number): void {
    if (Math.abs(now - sweptAt) < SWEEP_INTERVAL_MS) return;
    sweptAt = now;
    for (const [key, held] of pinned) {
      if (held.pinnedUntil > now) continue;
      pinned.delete(key);
      if (held.expiresAt > now) evictable.set(key, held);
    }
  }

  return {
    async update(key, change): Promise<void> {
      const now = clock();
      unpinFinished(now);
      const held = pinned.get(key) ?? evictable.get(key);
      const entry = change(held && held.expiresAt > now ? held.value : undefined, { now });
      if (!entry) return;
      const next = {
        value: entry.value,
        expiresAt: now + entry.ttlMs,
        pinnedUntil: now + (entry.pinMs ?? 0),
      };
      if (next.pinnedUntil > now) {
        if (pinned.size >= maxEntries && !pinned.has(key)) {
          throw new Error(`all ${maxEntries} entries hold running pauses; raise maxEntries`);
        }
        evictable.delete(key);
        pinned.set(key, next);
      } else {
        pinned.delete(key);
        evictable.set(key, next);
      }
      while (pinned.size + evictable.size > maxEntries) evictable.pop();
    },
  };
}
