import type { Clock } from "../../http/clock.js";
import { retryAfterMs } from "../../http/retry-after.js";
import type { HostState } from "../../store/format.js";
import type { Store, StoreEntry, StoreTime } from "../../store/store.js";
import { type Answer, type Lease, type Outlook, retryLater } from "../admission.js";
import type { CheckResult } from "../types.js";
import type { Heartbeat } from "./heartbeat.js";
import { afterAnswer, hostEntry, nextStart, pauseOf, readHost, withLease } from "./policy.js";

const LEASE_MARGIN_MS = 500;
/** A request that goes out this soon after its turn began is on time. */
const ON_TIME_MS = 5;

export interface LeaseSettings {
  readonly maxConnections: number;
  readonly maxWaitMs: number;
  readonly timeoutMs: number;
  readonly store: Store;
  readonly clock: Clock;
}

/** How a host stood when a turn was asked for. `waitMs` is 0 if only a connection is lacking. */
export interface Attempt extends Outlook {
  readonly taken: boolean;
  readonly pauseMs: number;
}

export type HostChange = (state: HostState, now: number) => HostState;

/** Ids are property names in the stored state, and engines are slow with names that they have not seen, so they are reused. */
export class LeaseIds {
  readonly #prefix: string = Math.random().toString(36).slice(2);
  readonly #free: string[] = [];
  #count = 0;

  take(): string {
    return this.#free.pop() ?? `${this.#prefix}-${this.#count++}`;
  }

  giveBack(id: string): void {
    this.#free.push(id);
  }
}

/** What a lease needs of the queues in which it waited. */
export interface LeaseOwner {
  readonly settings: LeaseSettings;
  readonly ids: LeaseIds;
  readonly heartbeat: Heartbeat;
  /** For each host, changes that the store could not take, which must reach it before the host's next turn. */
  readonly unsent: {
    get(key: string): readonly HostChange[] | undefined;
    set(key: string, changes: readonly HostChange[] | undefined): unknown;
  };
  onRelease(key: string): void;
}

const unchanged: HostChange = (state) => state;

/** A connection to a host, held in the store so that it ends by itself if this process dies. */
export class HostLease implements Lease {
  #id = "";
  readonly #owner: LeaseOwner;
  readonly #key: string;
  readonly #baseMs: number;
  #startedAt = 0;
  #renewedAt = 0;
  /** When the turn began, on the store's clock. */
  #takenAt = 0;
  #released = false;
  #noted: HostChange = unchanged;
  #lastUpdate: Promise<unknown> | undefined;

  /** `baseMs` is the pause between requests while all is well. */
  constructor(owner: LeaseOwner, key: string, baseMs: number) {
    this.#owner = owner;
    this.#key = key;
    this.#baseMs = baseMs;
  }

  /** A lease is renewed after half a timeout, so it always has a whole one left. */
  get #leaseMs(): number {
    return Math.ceil(this.#owner.settings.timeoutMs * 1.5) + LEASE_MARGIN_MS;
  }

  /** Takes the turn if it is due. Nothing is ever reserved ahead, so a change of pace holds for all who wait. */
  async attempt(): Promise<Attempt> {
    const { settings, unsent } = this.#owner;
    const baseMs = this.#baseMs;
    const late = unsent.get(this.#key) ?? [];
    let attempt!: Attempt;
    await settings.store.update(this.#key, (value, time) => {
      const { now } = time;
      const state = late.reduce((before, change) => change(before, now), readHost(value, time));
      const pauseMs = pauseOf(state, baseMs);
      const waitMs = Math.max(nextStart(state, baseMs) - now, 0);
      const taken = waitMs === 0 && Object.keys(state.leases).length < settings.maxConnections;
      attempt = { taken, waitMs: taken ? pauseMs : waitMs, pauseMs, failingSince: state.failingSince };
      if (!taken) return late.length > 0 ? hostEntry(state, baseMs, now) : undefined;
      this.#takenAt = now;
      this.#id ||= this.#owner.ids.take();
      return hostEntry({ ...withLease(state, this.#id, now + this.#leaseMs), lastAt: now }, baseMs, now);
    });
    if (late.length > 0) unsent.set(this.#key, unsent.get(this.#key)?.slice(late.length));
    this.#startedAt = this.#renewedAt = settings.clock.now();
    if (attempt.taken) this.#owner.heartbeat.add(this);
    return attempt;
  }

  async start(): Promise<CheckResult | undefined> {
    const { clock, maxWaitMs } = this.#owner.settings;
    const giveUpAt = clock.now() + maxWaitMs;
    while (!this.#released && clock.now() - this.#startedAt > ON_TIME_MS) {
      let waitMs = 0;
      let takenAt = this.#takenAt;
      await this.#update((state, now) => {
        const isLatest = state.lastAt <= this.#takenAt;
        waitMs = (isLatest ? state.heldUntil : nextStart(state, this.#baseMs)) - now;
        takenAt = now;
        return waitMs > 0 ? state : { ...state, lastAt: now };
      }, false);
      if (waitMs <= 0) {
        this.#takenAt = takenAt;
        this.#startedAt = clock.now();
        break;
      }
      const retryAt = clock.now() + waitMs;
      if (retryAt > giveUpAt)
        return retryLater("wait-too-long", "the host has asked for a rest since this turn began", retryAt);
      this.keepAlive();
      await clock.sleep(waitMs);
    }
    return undefined;
  }

  /** Tells the store again that the request is in flight, in case it has lost its data. */
  beat(): void {
    const leftMs = this.#renewedAt + this.#leaseMs - this.#owner.settings.clock.now();
    if (leftMs > 0) void this.#update((state, now) => withLease(state, this.#id, now + leftMs), false);
    else this.#owner.heartbeat.delete(this);
  }

  /** Applies a change after this lease's earlier ones. */
  #update(change: HostChange, mustArrive = true): Promise<Outlook> {
    const write = (): Promise<Outlook> => this.#write(change, mustArrive);
    const done = this.#lastUpdate ? this.#lastUpdate.then(write) : write();
    this.#lastUpdate = done;
    return done;
  }

  async #write(change: HostChange, mustArrive: boolean): Promise<Outlook> {
    const { settings, unsent } = this.#owner;
    let outlook!: Outlook;
    const apply = (value: string | undefined, time: StoreTime): StoreEntry => {
      const state = change(readHost(value, time), time.now);
      outlook = {
        waitMs: Math.max(nextStart(state, this.#baseMs) - time.now, 0),
        failingSince: state.failingSince,
      };
      return hostEntry(state, this.#baseMs, time.now);
    };
    try {
      await settings.store.update(this.#key, apply);
    } catch {
      // The caller still gets the response, and the host its rest.
      if (mustArrive) unsent.set(this.#key, [...(unsent.get(this.#key) ?? []), change]);
      apply(undefined, { now: settings.clock.now() });
    }
    return outlook;
  }

  #answered({ status, headers }: Answer): HostChange {
    const answeredAt = this.#owner.settings.clock.now();
    const feedback = {
      status,
      elapsedMs: answeredAt - this.#startedAt,
      // RFC 9110 §10.2.3, RFC 6585 §4: Retry-After comes with redirects and refusals.
      retryAfterMs: headers && status >= 300 ? retryAfterMs(headers, answeredAt) : undefined,
    };
    return (state, now) => afterAnswer(state, this.#baseMs, feedback, now);
  }

  note(answer: Answer): void {
    this.#noted = this.#answered(answer);
  }

  report(answer: Answer): Promise<Outlook> {
    return this.#update(this.#answered(answer));
  }

  keepAlive(): void {
    const { clock, timeoutMs } = this.#owner.settings;
    if (this.#released || clock.now() - this.#renewedAt < timeoutMs / 2) return;
    this.#renewedAt = clock.now();
    this.beat();
  }

  async release(answer?: Answer): Promise<Outlook> {
    if (this.#released) return { waitMs: 0 };
    const answered = answer ? this.#answered(answer) : this.#noted;
    this.#released = true;
    this.#owner.heartbeat.delete(this);
    const outlook = await this.#update((state, now) => withLease(answered(state, now), this.#id, undefined));
    this.#owner.ids.giveBack(this.#id);
    this.#owner.onRelease(this.#key);
    return outlook;
  }
}
