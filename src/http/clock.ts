import { requireCallable } from "../base/options.js";
import { LONGEST_TIMER_MS, onAbort } from "./abort.js";

export interface Clock {
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** Resolves after `ms`, or as soon as the signal is aborted. */
  readonly sleep: (ms: number, signal?: AbortSignal) => Promise<void>;
}

function realSleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(
      () => {
        stop();
        resolve();
      },
      // Clocks are read in whole milliseconds, so a pause that seems over may lack part of its last one.
      Math.min(ms + 1, LONGEST_TIMER_MS),
    );
    const stop = onAbort(signal, () => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** The caller's clock, or the real one. */
export function readClock({ now, sleep }: Partial<Clock>): Clock {
  requireCallable("now", now);
  requireCallable("sleep", sleep);
  return { now: now ?? (() => Date.now()), sleep: sleep ?? realSleep };
}
