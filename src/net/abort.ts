/** The promise's result, or the signal's reason if that comes first. */
export function orAbort<Result>(promise: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const stop = onAbort(signal, () => reject(signal.reason));
    promise.then(resolve, reject).finally(stop);
  });
}

const listeners = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `listener` once the signal is aborted, at once if it already is. Returns a function that stops listening.
 * Callers share one signal among thousands of calls, and Node warns about more than ten listeners, so these share one.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  const all = listeners.get(signal) ?? new Set();
  if (!listeners.has(signal)) {
    listeners.set(signal, all);
    signal.addEventListener("abort", () => {
      for (const each of all) each();
    });
  }
  all.add(listener);
  return () => all.delete(listener);
}

/** Timers fire at once if asked for more. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Resolves after `ms`, or as soon as the signal is aborted. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(
      () => {
        stop();
        resolve();
      },
      Math.min(ms, LONGEST_TIMER_MS),
    );
    const stop = onAbort(signal, () => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** A signal that is aborted when time runs out or the caller's signal is. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly ms: number;
  readonly #stopListening: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  timedOut = false;

  constructor(ms: number, parent?: AbortSignal) {
    this.ms = ms;
    this.restart(`no answer within ${ms} ms`);
    this.#stopListening = onAbort(parent, () => this.#controller.abort(parent?.reason));
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Starts the time anew. */
  restart(message: string): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.timedOut = true;
      this.#controller.abort(new DOMException(message, "TimeoutError"));
    }, this.ms);
  }

  /** Unless someone is waiting, the timer must not keep the process alive. */
  setAwaited(awaited: boolean): void {
    this.#timer?.[awaited ? "ref" : "unref"]?.();
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#stopListening();
  }
}

export async function withDeadline<Result>(
  ms: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new Deadline(ms, parent);
  try {
    return await orAbort(work(deadline.signal), deadline.signal);
  } finally {
    deadline.clear();
  }
}
