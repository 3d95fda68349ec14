import { joinedHeader } from "../base/headers.js";
import { retryAfterMs } from "../net/retry-after.js";
import { afterAnswer, HEARTBEAT_MS, hostEntry, nextStart, pauseOf, readHost, withLease } from "./pacing.js";
import type { Settings } from "./settings.js";
import { type StoreEntry, type StoreTime, transact } from "./store.js";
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

export type HostChange = (state: HostState, now: number) => HostState;

/** What a turn needs of the place where it waited. */
export interface Host {
  readonly key: string;
  /** Changes that the store could not take, which must reach it before the host's next turn. */
  readonly unsent: {
    get(key: string): readonly HostChange[] | undefined;
    set(key: string, changes: readonly HostChange[] | undefined): unknown;
  };
  onRelease(): void;
}

/** One request's claim on a host. */
export class Turn {
  readonly #id: string = Math.random().toString(36).slice(2);
  readonly #settings: Settings;
  readonly #host: Host;
  readonly #baseMs: number;
  #startedAt = 0;
  #renewedAt = 0;
  #released = false;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #updates: Promise<unknown> = Promise.resolve();

  constructor(settings: Settings, host: Host, baseMs: number) {
    this.#settings = settings;
    this.#host = host;
    this.#baseMs = baseMs;
  }

  /** A lease is renewed after half a timeout, so it always has a whole one left. */
  get #leaseMs(): number {
    return Math.ceil(this.#settings.timeoutMs * 1.5) + LEASE_MARGIN_MS;
  }

  /** Takes the turn if it is due. Nothing is ever reserved ahead, so a change of pace holds for all who wait. */
  async attempt(): Promise<Attempt> {
    const { store, maxConnections } = this.#settings;
    const baseMs = this.#baseMs;
    const { key, unsent } = this.#host;
    const late = unsent.get(key) ?? [];
    const attempt = await transact<Attempt>(store, key, (value, time) => {
      const { now } = time;
      const state = late.reduce((before, change) => change(before, now), readHost(value, time));
      const pauseMs = pauseOf(state, baseMs);
      const waitMs = Math.max(nextStart(state, baseMs) - now, 0);
      if (waitMs > 0 || Object.keys(state.leases).length >= maxConnections)
        return [
          { taken: false, waitMs, pauseMs },
          late.length > 0 ? hostEntry(state, baseMs, now) : undefined,
        ];
      return [
        { taken: true, waitMs: pauseMs, pauseMs },
        hostEntry({ ...withLease(state, this.#id, now + this.#leaseMs), lastAt: now }, baseMs, now),
      ];
    });
    if (late.length > 0) unsent.set(key, unsent.get(key)?.slice(late.length));
    this.#startedAt = this.#renewedAt = this.#settings.now();
    if (attempt.taken) {
      this.#heartbeat = setInterval(() => this.#writeLease(), HEARTBEAT_MS);
      this.#heartbeat.unref?.();
    }
    return attempt;
  }

  #writeLease(): void {
    const leftMs = this.#renewedAt + this.#leaseMs - this.#settings.now();
    if (leftMs > 0) void this.#update((state, now) => withLease(state, this.#id, now + leftMs), false);
    else clearInterval(this.#heartbeat);
  }

  /** Applies a change after this turn's earlier ones. Resolves to the time until the host's next turn. */
  #update(change: HostChange, mustArrive = true): Promise<number> {
    const { key, unsent } = this.#host;
    const apply = (value: string | undefined, time: StoreTime): [number, StoreEntry] => {
      const state = change(readHost(value, time), time.now);
      return [
        Math.max(nextStart(state, this.#baseMs) - time.now, 0),
        hostEntry(state, this.#baseMs, time.now),
      ];
    };
    const done = this.#updates
      .then(() => transact(this.#settings.store, key, apply))
      // The caller still gets the response, and the host its rest.
      .catch(() => {
        if (mustArrive) unsent.set(key, [...(unsent.get(key) ?? []), change]);
        return apply(undefined, { now: this.#settings.now() })[0];
      });
    this.#updates = done;
    return done;
  }

  #answered(answer: Answer | undefined): HostChange {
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
    this.#host.onRelease();
    return waitMs;
  }
}
