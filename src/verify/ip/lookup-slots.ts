import { LRUCache } from "lru-cache";
import type { Address } from "./address.js";

const MAX_AWAITED = 64;
const MAX_NETWORKS = 10_000;

/** The networks that an address is in, with the lookups that each may have running. One owner has a whole /48. */
function networksOf(address: Address): [name: string, limit: number][] {
  if ("octets" in address) return [[address.octets.slice(0, 3).join("."), 16]];
  return [
    [address.parts.slice(0, 4).join(":"), 16],
    [address.parts.slice(0, 3).join(":"), 32],
  ];
}

export interface Slot {
  /** Nobody waits for the lookup any more. */
  abandoned(): void;
  /** The resolver has finished with it. */
  ended(): void;
}

/**
 * Bounds the DNS lookups that visitors can cause. Whoever owns an address can make its lookup stall, so one that has
 * timed out counts against its own network alone.
 */
export class LookupSlots {
  readonly #running = new LRUCache<string, number>({ maxSize: MAX_NETWORKS, sizeCalculation: () => 1 });
  #awaited = 0;

  take(address: Address): Slot | undefined {
    const networks = networksOf(address);
    if (
      this.#awaited >= MAX_AWAITED ||
      networks.some(([name, limit]) => (this.#running.get(name) ?? 0) >= limit)
    )
      return undefined;
    const count = (change: number): void => {
      for (const [name] of networks) {
        const running = (this.#running.get(name) ?? 0) + change;
        this.#running.set(name, running > 0 ? running : undefined);
      }
    };
    count(1);
    this.#awaited++;
    return { abandoned: () => void this.#awaited--, ended: () => count(-1) };
  }
}
