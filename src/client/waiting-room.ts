import { LRUCache } from "lru-cache";
import { onAbort } from "../net/abort.js";
import { readMaxWait, type Settings } from "./settings.js";
import { storeFailure } from "./store-failure.js";
import { hostKey } from "./stored-format.js";
import { type Attempt, type HostChange, Turn } from "./turn.js";
import type { CheckResult, TurnOptions } from "./types.js";

/** How often to look for a connection that another client may have freed. */
const POLL_MS = 100;
const MAX_HOSTS_WITH_UNSENT_CHANGES = 10_000;

interface Waiter {
  readonly turn: Turn;
  readonly deadline: number;
  readonly settle: (result: Turn | CheckResult) => void;
}

interface Line {
  readonly waiters: Set<Waiter>;
  /** When the first waiter's turn is expected, and the pause after each; unset until the store has answered. */
  outlook?: { readonly nextAt: number; readonly pauseMs: number };
  /** Ends the current sleep, or forestalls the next. */
  alarm: AbortController;
}

/** This process's callers, in order of arrival for each host. Only the first of a line talks to the store. */
export class WaitingRoom {
  readonly #lines = new Map<string, Line>();
  readonly #unsent = new LRUCache<string, readonly HostChange[]>({
    maxSize: MAX_HOSTS_WITH_UNSENT_CHANGES,
    sizeCalculation: () => 1,
  });
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Resolves to a turn, or to `retry-later`. */
  wait(url: URL, baseMs: number, { signal, maxWaitMs }: TurnOptions): Promise<Turn | CheckResult> {
    const settings = this.#settings;
    const key = hostKey(url);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const existing = this.#lines.get(key);
      const line = existing ?? { waiters: new Set(), alarm: new AbortController() };
      const waiter: Waiter = {
        turn: new Turn(
          settings,
          { key, unsent: this.#unsent, onRelease: () => this.#lines.get(key)?.alarm.abort() },
          baseMs,
        ),
        deadline: settings.now() + readMaxWait(maxWaitMs ?? settings.maxWaitMs),
        settle(result) {
          line.waiters.delete(waiter);
          stop();
          resolve(result);
        },
      };
      const stop = onAbort(signal, () => {
        line.waiters.delete(waiter);
        if (line.waiters.size === 0) line.alarm.abort();
        reject(signal?.reason);
      });
      line.waiters.add(waiter);
      if (existing) this.#turnAwayIfLate(line, waiter, line.waiters.size - 1);
      else {
        this.#lines.set(key, line);
        void this.#serve(key, line);
      }
    });
  }

  #turnAwayIfLate({ outlook }: Line, waiter: Waiter, ahead: number): boolean {
    if (!outlook) return false;
    const retryAt = outlook.nextAt + ahead * outlook.pauseMs;
    if (retryAt <= waiter.deadline) return false;
    const message = "the host's next free turn is more than maxWaitMs away";
    waiter.settle({ verdict: "retry-later", reason: "wait-too-long", retryAt, message });
    return true;
  }

  async #serve(key: string, line: Line): Promise<void> {
    const { now, sleep } = this.#settings;
    for (let [first] = line.waiters; first; [first] = line.waiters) {
      line.alarm = new AbortController();
      let attempt: Attempt;
      try {
        attempt = await first.turn.attempt();
      } catch (error) {
        for (const waiter of line.waiters) waiter.settle(storeFailure(error, now()));
        break;
      }
      const { taken, waitMs, pauseMs } = attempt;
      if (taken && line.waiters.has(first)) first.settle(first.turn);
      else if (taken) void first.turn.release();
      line.outlook = { nextAt: now() + (taken ? waitMs : waitMs || 1), pauseMs };
      // With no pause to wait out, the next caller may well be served at once.
      if (taken && waitMs === 0) continue;
      let ahead = 0;
      for (const waiter of line.waiters) if (!this.#turnAwayIfLate(line, waiter, ahead)) ahead++;
      if (ahead > 0) await sleep(waitMs || POLL_MS, line.alarm.signal);
    }
    this.#lines.delete(key);
  }
}
