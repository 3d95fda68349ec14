import { LRUCache } from "lru-cache";
import { onAbort, orAbort } from "../net/abort.js";
import type { Send } from "./network.js";
import { refreshRobots } from "./robots-refresh.js";
import type { Settings } from "./settings.js";
import { type Site, toSite } from "./site.js";
import { storeFailure } from "./store-failure.js";

const MAX_BYTES = 64 * 1024 * 1024;
const BYTES_PER_SITE = 2048;

interface Load {
  readonly site: Promise<Site>;
  readonly controller: AbortController;
  waiting: number;
}

/** Parsed files in this process, so that a check needs no trip to the store. */
export class SiteCache {
  readonly #sites = new LRUCache<string, Site>({ maxSize: MAX_BYTES });
  readonly #loads = new Map<string, Load>();
  readonly #send: Send;
  readonly #settings: Settings;

  constructor(send: Send, settings: Settings) {
    this.#send = send;
    this.#settings = settings;
  }

  cached(origin: string): Site | undefined {
    const site = this.#sites.get(origin);
    return site && site.validUntil > this.#settings.now() ? site : undefined;
  }

  /** Callers share one load, which is given up only when all of them have aborted. */
  async get(origin: string, signal: AbortSignal | undefined): Promise<Site> {
    signal?.throwIfAborted();
    const cached = this.cached(origin);
    if (cached) return cached;
    const load = this.#loads.get(origin) ?? this.#start(origin);
    load.waiting++;
    const stop = onAbort(signal, () => {
      if (--load.waiting > 0) return;
      this.#loads.delete(origin);
      load.controller.abort();
    });
    try {
      return await orAbort(load.site, signal);
    } finally {
      stop();
    }
  }

  #start(origin: string): Load {
    const controller = new AbortController();
    const site = this.#load(origin, controller.signal).finally(() => {
      if (this.#loads.get(origin) === load) this.#loads.delete(origin);
    });
    const load: Load = { site, controller, waiting: 0 };
    this.#loads.set(origin, load);
    return load;
  }

  async #load(origin: string, abandoned: AbortSignal): Promise<Site> {
    const settings = this.#settings;
    try {
      const known = await refreshRobots(this.#send, settings, origin, abandoned);
      const site = toSite(origin, known, settings);
      const size = BYTES_PER_SITE + ("robots" in site ? site.heldBytes : 0);
      this.#sites.set(origin, site, { size: Math.min(size, MAX_BYTES) });
      return site;
    } catch (error) {
      return { validUntil: 0, answer: storeFailure(error, settings.now()) };
    }
  }
}
