import { LRUCache } from "lru-cache";
import { integerOption } from "../../base/options.js";
import { Cancellation, onAbort } from "../../http/abort.js";
import { hostKey } from "../../store/format.js";
import { type Admission, type Clearance, type Refusal, retryLater, storeFailure } from "../admission.js";
import type { TurnOptions } from "../types.js";
import { Heartbeat } from "./heartbeat.js";
import {
  type Attempt,
  type HostChange,
  HostLease,
  LeaseIds,
  type LeaseOwner,
  type LeaseSettings,
} from "./lease.js";

/** How often to look for a connection that another client may have freed. */
const POLL_MS = 100;
/** Where a host has no pause, those who are sent away are still told to come back this far apart. */
const MIN_RETRY_SPACING_MS = 50;
const MAX_HOSTS_WITH_UNSENT_CHANGES = 10_000;

export interface PacingSettings extends LeaseSettings {
  readonly minDelayMs: number;
}

export function readMaxWait(ms: number): number {
  return ms === Number.POSITIVE_INFINITY ? ms : integerOption("maxWaitMs", ms, 0);
}

interface Waiter {
  readonly lease: HostLease;
  readonly clearance: Clearance;
  readonly deadline: number;
  readonly settle: (entry: Admission | Refusal) => void;
}

interface Queue {
  readonly waiters: Set<Waiter>;
  /** What the store said last, and when the first waiter's turn is expected by that. */
  attempt?: Attempt;
  nextAt: number;
  /** The latest time at which someone was told to come back. */
  lastRetryAt: number;
  /** Ends the current sleep, or forestalls the next. */
  alarm: Cancellation;
}

/** This process's callers, in order of arrival for each host. Only the first of a queue talks to the store. */
export class HostQueues implements LeaseOwner {
  readonly settings: PacingSettings;
  readonly heartbeat: Heartbeat = new Heartbeat();
  readonly ids: LeaseIds = new LeaseIds();
  readonly unsent: LRUCache<string, readonly HostChange[]> = new LRUCache({
    maxSize: MAX_HOSTS_WITH_UNSENT_CHANGES,
    sizeCalculation: () => 1,
  });
  readonly #queues = new Map<string, Queue>();

  constructor(settings: PacingSettings) {
    this.settings = settings;
  }

  onRelease(key: string): void {
    this.#queues.get(key)?.alarm.abort();
  }

  /** Resolves once it is the URL's turn, or to `retry-later`. */
  wait(url: URL, clearance: Clearance, { signal, maxWaitMs }: TurnOptions): Promise<Admission | Refusal> {
    const { settings } = this;
    const key = hostKey(url);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const existing = this.#queues.get(key);
      const queue = existing ?? {
        waiters: new Set(),
        nextAt: 0,
        lastRetryAt: Number.NEGATIVE_INFINITY,
        alarm: new Cancellation(),
      };
      const waiter: Waiter = {
        lease: new HostLease(this, key, Math.max(settings.minDelayMs, clearance.crawlDelayMs)),
        clearance,
        deadline: settings.clock.now() + (maxWaitMs ?? settings.maxWaitMs),
        settle(entry) {
          queue.waiters.delete(waiter);
          stop();
          resolve(entry);
        },
      };
      const stop = onAbort(signal, () => {
        queue.waiters.delete(waiter);
        if (queue.waiters.size === 0) queue.alarm.abort();
        reject(signal?.reason);
      });
      queue.waiters.add(waiter);
      if (existing) this.#turnAwayIfLate(queue, waiter, queue.waiters.size - 1);
      else {
        this.#queues.set(key, queue);
        void this.#serve(key, queue);
      }
    });
  }

  #turnAwayIfLate(queue: Queue, waiter: Waiter, ahead: number): boolean {
    const { attempt } = queue;
    if (!attempt) return false;
    const turnAt = queue.nextAt + ahead * attempt.pauseMs;
    if (turnAt <= waiter.deadline) return false;
    // Each gets a time of its own, or they would all come back together and be sent away again.
    queue.lastRetryAt = Math.max(turnAt, queue.lastRetryAt + Math.max(attempt.pauseMs, MIN_RETRY_SPACING_MS));
    const message = "the host's next free turn is more than maxWaitMs away";
    const failingSince = attempt.failingSince && (waiter.clearance.failingSince ?? attempt.failingSince);
    waiter.settle({
      kind: "refused",
      result: retryLater("wait-too-long", message, queue.lastRetryAt, failingSince),
    });
    return true;
  }

  async #serve(key: string, queue: Queue): Promise<void> {
    const { now, sleep } = this.settings.clock;
    const { waiters } = queue;
    for (let [first] = waiters; first; [first] = waiters) {
      if (queue.alarm.aborted) queue.alarm = new Cancellation();
      try {
        queue.attempt = await first.lease.attempt();
      } catch (error) {
        for (const waiter of waiters) waiter.settle({ kind: "refused", result: storeFailure(error, now()) });
        break;
      }
      const { taken, waitMs } = queue.attempt;
      if (taken && waiters.has(first))
        first.settle({ kind: "admitted", clearance: first.clearance, lease: first.lease });
      else if (taken) void first.lease.release();
      queue.nextAt = now() + (taken ? waitMs : waitMs || 1);
      // With no pause to wait out, the next caller may well be served at once.
      if (taken && waitMs === 0) continue;
      let ahead = 0;
      for (const waiter of waiters) if (!this.#turnAwayIfLate(queue, waiter, ahead)) ahead++;
      if (ahead > 0) await sleep(waitMs || POLL_MS, queue.alarm.signal);
    }
    this.#queues.delete(key);
  }
}
