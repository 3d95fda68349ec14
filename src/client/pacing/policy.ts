// The pacing policy: pure functions of a host's state and the time. Every store runs these same ones.

import { isTemporary } from "../../http/status.js";
import { decodeHost, encodeHost, type HostState } from "../../store/format.js";
import type { StoreEntry, StoreTime } from "../../store/store.js";

/** How often a request in flight makes sure that the store still knows of it. */
export const HEARTBEAT_MS = 1000;
const MAX_BACKOFF_MS = 10 * 60 * 1000;
/** So that doubling has an effect even where the pause is 0. */
const MIN_BACKOFF_MS = 100;
const MIN_BACKOFF_AFTER_429_MS = 1000;
/** The rest after a 503 that has no Retry-After. */
const UNAVAILABLE_MS = 30_000;
const SLOW_RESPONSE_MS = 500;
const MAX_SLOW_PAUSE_MS = 30_000;

const LONG_AGO = -(2 ** 40);

interface Feedback {
  readonly status: number;
  readonly elapsedMs: number;
  readonly retryAfterMs: number | undefined;
}

export function readHost(value: string | undefined, time: StoreTime): HostState {
  const { now, lostAt = LONG_AGO, emptyAt = lostAt } = time;
  const state = decodeHost(value);
  // A store that was emptied may have forgotten a request made just before, and others still in flight.
  if (!state)
    return { lastAt: emptyAt, backoffMs: 0, heldUntil: lostAt + 3 * HEARTBEAT_MS, keepUntil: 0, leases: {} };
  if (Object.values(state.leases).every((expiry) => expiry > now)) return state;
  const running = Object.entries(state.leases).filter(([, expiry]) => expiry > now);
  return { ...state, leases: Object.fromEntries(running) };
}

export function pauseOf(state: HostState, baseMs: number): number {
  return Math.max(baseMs, state.backoffMs);
}

/** When the next request may start, if a connection is free. */
export function nextStart(state: HostState, baseMs: number): number {
  return Math.max(state.lastAt + pauseOf(state, baseMs), state.heldUntil);
}

export function hostEntry(state: HostState, baseMs: number, now: number): StoreEntry {
  const keepUntil = Math.max(state.keepUntil, nextStart(state, baseMs));
  const pinMs = Math.max(keepUntil, now, ...Object.values(state.leases)) - now;
  // Backoff outlives the pause, so that a host which fails again after it is treated more gently still.
  return { value: encodeHost({ ...state, keepUntil }), pinMs, ttlMs: pinMs + MAX_BACKOFF_MS };
}

export function withLease(state: HostState, id: string, expiry: number | undefined): HostState {
  const leases: Record<string, number> = {};
  for (const other in state.leases) if (other !== id) leases[other] = state.leases[other] as number;
  if (expiry !== undefined) leases[id] = expiry;
  return { ...state, leases };
}

function nextBackoff(state: HostState, baseMs: number, { status, elapsedMs }: Feedback): number {
  if (isTemporary(status)) {
    const least = status === 429 ? MIN_BACKOFF_AFTER_429_MS : MIN_BACKOFF_MS;
    return Math.min(Math.max(pauseOf(state, baseMs) * 2, least), MAX_BACKOFF_MS);
  }
  const eased = Math.max(
    state.backoffMs / 2,
    elapsedMs >= SLOW_RESPONSE_MS ? Math.min(elapsedMs, MAX_SLOW_PAUSE_MS) : 0,
  );
  return eased > baseMs && eased >= MIN_BACKOFF_MS ? Math.ceil(eased) : 0;
}

export function withRest(state: HostState, restMs: number, now: number): HostState {
  return restMs > 0 ? { ...state, heldUntil: Math.max(state.heldUntil, now + restMs) } : state;
}

export function afterAnswer(state: HostState, baseMs: number, feedback: Feedback, now: number): HostState {
  const { status, retryAfterMs } = feedback;
  const restMs = retryAfterMs ?? (status === 503 ? UNAVAILABLE_MS : 0);
  return {
    ...withRest(state, restMs, now),
    // The server saw the request some time before now, so a pause counted from now is never short in its log.
    lastAt: Math.max(state.lastAt, now),
    backoffMs: nextBackoff(state, baseMs, feedback),
    failingSince: isTemporary(status) ? (state.failingSince ?? now) : undefined,
  };
}
