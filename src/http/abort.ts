import { invalidArgument } from "../base/errors.js";

/** Timers fire at once if asked for more. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Stop = () => void;

/**
 * An `AbortController` that makes its signal only when asked for it. A real one costs more than the rest of a turn,
 * and most of ours are never aborted or shown to anyone.
 */
export class Cancellation {
  aborted = false;
  reason: unknown;
  #listeners: Set<() => void> | undefined;
  #controller: AbortController | undefined;

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.aborted) this.#controller.abort(this.reason);
    return this.#controller.signal;
  }

  abort(reason?: unknown): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    this.#controller?.abort(reason);
    for (const listener of this.#listeners ?? []) listener();
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  listen(listener: () => void): Stop {
    this.#listeners ??= new Set();
    this.#listeners.add(listener);
    return () => void this.#listeners?.delete(listener);
  }
}

export type Abortable = AbortSignal | Cancellation | undefined;

/** Refuses what a caller has passed in place of a signal, such as its controller. */
export function requireSignal(signal: AbortSignal | undefined): void {
  if (signal && typeof signal.throwIfAborted !== "function")
    invalidArgument("signal", "an AbortSignal", signal);
}

/** Callers share one signal among thousands of calls, and its own listeners get slow, so it gets only one. */
const followers = new WeakMap<AbortSignal, Cancellation>();

function followerOf(signal: AbortSignal): Cancellation {
  const known = followers.get(signal);
  if (known) return known;
  const follower = new Cancellation();
  signal.addEventListener("abort", () => follower.abort(signal.reason));
  followers.set(signal, follower);
  return follower;
}

const nothingToStop: Stop = () => {};

/** Calls `listener` once the source is aborted, at once if it already is. Returns a function that stops listening. */
export function onAbort(source: Abortable, listener: () => void): Stop {
  if (source?.aborted) listener();
  else if (source) return (source instanceof Cancellation ? source : followerOf(source)).listen(listener);
  return nothingToStop;
}

/** The promise's result, or the reason for aborting if that comes first. */
export function orAbort<Result>(promise: Promise<Result>, source: Abortable): Promise<Result> {
  if (!source) return promise;
  return new Promise((resolve, reject) => {
    const stop = onAbort(source, () => reject(source.reason));
    const settleWith =
      <Value>(settle: (value: Value) => void) =>
      (value: Value): void => {
        stop();
        settle(value);
      };
    Promise.resolve(promise).then(settleWith(resolve), settleWith(reject));
  });
}

/** A cancellation that comes when time runs out or its parent is aborted. */
export class Deadline extends Cancellation {
  readonly ms: number;
  timedOut = false;
  readonly #stopListening: Stop;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(ms: number, parent?: Abortable) {
    super();
    this.ms = ms;
    this.restart();
    this.#stopListening = onAbort(parent, () => this.abort(parent?.reason));
  }

  /** Starts the time anew. */
  restart(message?: string): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.timedOut = true;
      this.abort(new DOMException(message ?? `no answer within ${this.ms} ms`, "TimeoutError"));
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
  parent: Abortable,
  work: (deadline: Deadline) => Promise<Result>,
): Promise<Result> {
  const deadline = new Deadline(ms, parent);
  try {
    return await orAbort(work(deadline), deadline);
  } finally {
    deadline.clear();
  }
}
