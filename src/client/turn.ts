import { retryAfterMs } from "../net/retry-after.js";
import { joinedHeader } from "../page/header-source.js";
import { afterAnswer, HEARTBEAT_MS, hostEntry, nextStart, pauseOf, readHost, withLease } from "./pacing.js";
import type { Settings } from "./settings.js";
import { transact } from "./store.js";
import type { HostState } from "./stored-format.js";
import type { Answer } from "./types.js";

const LEASE_MARGIN_MS = 500;

/** How a host stood when a turn was asked for. */
export interface Attempt {
  readonly taken: boolean;
  /** Until the pause ends; 0 if only a connection is lacking. */
  readonly waitMs: number;
  readonly pauseMs: number;
}

/** One request's claim on a host. */
export class Turn {
  readonly #id: string = Math.random().toString(36).slice(2);
  readonly #settings: Settings;
  readonly #key: string;
  readonly #baseMs: number;
  readonly #onRelease: () => void;
  #startedAt = 0;
  #renewedAt = 0;
  #released = false;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #updates: Promise<unknown> = Promise.resolve();

  constructor(settings: Settings, key: string, baseMs: number, onRelease: () => void) {
    this.#settings = settings;
    this.#key = key;
    this.#baseMs = baseMs;
    this.#onRelease = onRelease;
  }

  /** A lease is renewed after half a timeout, so it always has a whole one left. */
  get #leaseMs(): number {
    return Math.ceil(this.#settings.timeoutMs * 1.5) + LEASE_MARGIN_MS;
  }

  /** Takes the turn if it is due. Nothing is ever reserved ahead, so a change of pace holds for all who wait. */
  async attempt(): Promise<Attempt> {
    const { store, maxConnections } = this.#settings;
    const baseMs = this.#baseMs;
    const attempt = await transact<Attempt>(store, this.#key, (value, time) => {
      const { now } = time;
      const state = readHost(value, time);
      const pauseMs = pauseOf(state, baseMs);
      const waitMs = Math.max(nextStart(state, baseMs) - now, 0);
      if (waitMs > 0 || Object.keys(state.leases).length >= maxConnections)
        return [{ taken: false, waitMs, pauseMs }];
      return [
        { taken: true, waitMs: pauseMs, pauseMs },
        hostEntry({ ...withLease(state, this.#id, now + this.#leaseMs), lastAt: now }, baseMs, now),
      ];
    });
    this.#startedAt = this.#renewedAt = this.#settings.now();
    if (attempt.taken) {
      this.#heartbeat = setInterval(() => this.#writeLease(), HEARTBEAT_MS);
      this.#heartbeat.unref?.();
    }
    return attempt;
  }

  #writeLease(): void {
    const leftMs = this.#renewedAt + this.#leaseMs - this.#settings.now();
    if (leftMs > 0) void this.#update((state, now) => withLease(state, this.#id, now + leftMs));
    else clearInterval(this.#heartbeat);
  }

  /** Applies a change after this turn's earlier ones. Resolves to the time until the host's next turn. */
  #update(change: (state: HostState, now: number) => HostState): Promise<number> {
    const done = this.#updates
      .then(() =>
        transact(this.#settings.store, this.#key, (value, time) => {
          const state = change(readHost(value, time), time.now);
          return [
            Math.max(nextStart(state, this.#baseMs) - time.now, 0),
            hostEntry(state, this.#baseMs, time.now),
          ];
        }),
      )
      // The response is worth more than this record of it, and a lease expires by itself.
      .catch(() => this.#baseMs);
    this.#updates = done;
    return done;
  }

  #answered(answer: Answer | undefined): (state: HostState, now: number) => HostState {
    if (!answer) return (state) => state;
    const clock = this.#settings.now();
    const feedback = {
      status: answer.status,
      elapsedMs: clock - this.#startedAt,
      retryAfterMs: answer.headers && retryAfterMs(joinedHeader(answer.headers, "retry-after"), clock),
    };
    return (state, now) => afterAnswer(state, this.#baseMs, feedback, now);
  }

  /** Records the answer while the body is still coming. */
  report(answer: Answer): Promise<number> {
    return this.#update(this.#answered(answer));
  }

  /** Call while a long body is being read. */
  keepAlive(): void {
    const clock = this.#settings.now();
    if (this.#released || clock - this.#renewedAt < this.#settings.timeoutMs / 2) return;
    this.#renewedAt = clock;
    this.#writeLease();
  }

  async release(answer?: Answer): Promise<number> {
    if (this.#released) return 0;
    const answered = this.#answered(answer);
    this.#released = true;
    clearInterval(this.#heartbeat);
    const waitMs = await this.#update((state, now) => withLease(answered(state, now), this.#id, undefined));
    this.#onRelease();
    return waitMs;
  }
}
