import { LRUCache } from "lru-cache";
import { Cancellation, onAbort, orAbort } from "./abort.js";
import type { Clock } from "./clock.js";
import type { Copy, Download } from "./download.js";
import {
  afterDownload,
  type FileRecord,
  type FileState,
  type Lifetimes,
  MIN_FRESH_MS,
  stateOf,
} from "./file-record.js";
import type { ProxyOption } from "./types.js";

const LOCK_MARGIN_MS = 1000;
const FIRST_POLL_MS = 20;
const MAX_POLL_MS = 500;

/** Reads a record and, if `change` returns one, replaces it, as one atomic step. The last call of `change` counts. */
export type UpdateRecord = (
  key: string,
  change: (record: FileRecord, now: number) => FileRecord | undefined,
) => Promise<void>;

/** A file made ready for use. */
export interface Opened {
  readonly validUntil: number;
  /** An estimate of the memory that it holds. */
  readonly heldBytes: number;
}

export interface DownloadCacheOptions<Value extends Opened> {
  readonly clock: Clock;
  readonly lifetimes: Lifetimes;
  /** The longest that `download` takes. */
  readonly timeoutMs: number;
  readonly maxHeldBytes: number;
  readonly updateRecord: UpdateRecord;
  readonly download: (
    key: string,
    previous: Copy | undefined,
    abandoned: Cancellation,
    proxy?: ProxyOption,
  ) => Promise<Download>;
  readonly open: (key: string, state: FileState, validUntil: number) => Value | Promise<Value>;
}

export interface LoadOptions {
  readonly signal?: AbortSignal;
  readonly proxy?: ProxyOption;
  /** Download it again if the copy is more than a minute old. */
  readonly eager?: boolean;
}

interface Load<Value> {
  readonly value: Promise<Value>;
  readonly abandoned: Cancellation;
  waiting: number;
}

/**
 * Small files that are fetched once however many ask, revalidated when due, and kept through outages. The records
 * may be shared among processes; the opened files are this process's own, so that using one needs no round trip.
 */
export class DownloadCache<Value extends Opened> {
  readonly #opened: LRUCache<string, Value>;
  readonly #loads = new Map<string, Load<Value>>();
  readonly #options: DownloadCacheOptions<Value>;

  constructor(options: DownloadCacheOptions<Value>) {
    this.#options = options;
    this.#opened = new LRUCache({ maxSize: options.maxHeldBytes });
  }

  cached(key: string): Value | undefined {
    const value = this.#opened.get(key);
    return value && value.validUntil > this.#options.clock.now() ? value : undefined;
  }

  /** For a file that is not `cached`. Callers share one load, which is given up only when all of them have aborted. */
  load(key: string, options: LoadOptions = {}): Promise<Value> {
    const { signal } = options;
    signal?.throwIfAborted();
    const load = this.#loads.get(key) ?? this.#start(key, options);
    load.waiting++;
    if (!signal) return load.value;
    const stop = onAbort(signal, () => {
      if (--load.waiting > 0) return;
      this.#loads.delete(key);
      load.abandoned.abort(signal.reason);
    });
    return orAbort(load.value, signal).finally(stop);
  }

  #start(key: string, options: LoadOptions): Load<Value> {
    const abandoned = new Cancellation();
    const load = { value: this.#open(key, abandoned, options), abandoned, waiting: 0 };
    this.#loads.set(key, load);
    return load;
  }

  async #open(key: string, abandoned: Cancellation, options: LoadOptions): Promise<Value> {
    const { clock, open, maxHeldBytes } = this.#options;
    try {
      const state = await this.#refresh(key, abandoned, options);
      const value = await open(key, state, clock.now() + state.validMs);
      this.#opened.set(key, value, { size: Math.min(value.heldBytes, maxHeldBytes) });
      return value;
    } finally {
      if (!abandoned.aborted) this.#loads.delete(key);
    }
  }

  /** Of all who share the records, one downloads and the others wait. Throws if the records cannot be reached. */
  async #refresh(key: string, abandoned: Cancellation, { proxy, eager }: LoadOptions): Promise<FileState> {
    const { clock, lifetimes, timeoutMs, updateRecord, download } = this.#options;
    const due = eager ? { ...lifetimes, maxFreshMs: MIN_FRESH_MS } : lifetimes;
    for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(pollMs * 2, MAX_POLL_MS)) {
      let state: FileState | undefined;
      let locked: FileRecord | undefined;
      await updateRecord(key, (record, now) => {
        state = stateOf(record, now, due);
        locked = state || (record.lockedUntil ?? 0) > now ? undefined : record;
        return locked && { ...record, lockedUntil: now + timeoutMs + LOCK_MARGIN_MS };
      });
      if (locked) {
        // An abandoned download says nothing about the site, but its lock must still go.
        const result = await download(key, locked.copy, abandoned, proxy).catch((error: unknown) => {
          if (!abandoned.aborted) throw error;
          return undefined;
        });
        await updateRecord(key, (record, now) => {
          const next = afterDownload({ ...locked, ...record }, result, now, lifetimes);
          state = stateOf(next, now, lifetimes);
          return next;
        });
        // What one worker's guard refuses another's may permit, so this is not shared.
        if (result?.kind === "refused") return { ...result, validMs: MIN_FRESH_MS };
      } else if (!state) await clock.sleep(pollMs, abandoned.signal);
      if (state) return state;
      abandoned.throwIfAborted();
    }
  }
}
