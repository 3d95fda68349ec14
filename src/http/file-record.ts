// When a downloaded file is due again: pure functions of its record and the time.

import type { Copy, Download } from "./download.js";

/** A site that forbids caching is still not asked before every page. */
export const MIN_FRESH_MS = 60_000;

export interface DatedCopy extends Copy {
  readonly fetchedAt: number;
}

export interface Outage {
  /** Failed attempts in a row. */
  readonly failures: number;
  /** When the first of them was. Release 0.1.0 did not record it. */
  readonly since?: number;
  readonly retryAt: number;
  readonly cause: string;
}

/** What is kept of one file. Times are on the clock of whatever keeps it. */
export interface FileRecord {
  readonly copy?: DatedCopy;
  readonly outage?: Outage;
  /** One worker is fetching the file; the others wait until then at most. */
  readonly lockedUntil?: number;
}

export interface Lifetimes {
  readonly maxFreshMs: number;
  /** How long the last good copy may stand in during an outage. */
  readonly maxStaleMs: number;
  /** The wait after a failure, which doubles from the first to the longest. */
  readonly firstRetryMs: number;
  readonly maxRetryMs: number;
  /** The longest wait that Retry-After can ask for. */
  readonly maxRetryAfterMs: number;
}

/** What is known of a file, and for how long that stands. */
export type FileState = { readonly validMs: number } & (
  | { readonly kind: "copy"; readonly copy: DatedCopy; readonly outage?: Outage }
  | { readonly kind: "outage"; readonly outage: Outage }
  | { readonly kind: "refused"; readonly message: string }
);

/** `undefined` if a download is due. */
export function stateOf(
  { copy, outage }: FileRecord,
  now: number,
  lifetimes: Lifetimes,
): FileState | undefined {
  if (copy) {
    const freshMs = Math.max(copy.freshMs ?? Number.POSITIVE_INFINITY, MIN_FRESH_MS);
    const validMs = copy.fetchedAt + Math.min(freshMs, lifetimes.maxFreshMs) - now;
    if (validMs > 0) return { kind: "copy", copy, validMs };
  }
  if (!outage || outage.retryAt <= now) return undefined;
  const validMs = outage.retryAt - now;
  return copy && now - copy.fetchedAt < lifetimes.maxStaleMs
    ? { kind: "copy", copy, outage, validMs }
    : { kind: "outage", outage, validMs };
}

/** The record with its lock gone. A failed download evicts nothing; an abandoned one is `undefined`. */
export function afterDownload(
  { copy, outage }: FileRecord,
  download: Download | undefined,
  now: number,
  { firstRetryMs, maxRetryMs, maxRetryAfterMs }: Lifetimes,
): FileRecord {
  if (download?.kind === "answer") return { copy: { ...download.copy, fetchedAt: now } };
  if (download?.kind !== "outage") return { copy, outage };
  const failures = (outage?.failures ?? 0) + 1;
  const waitMs = Math.max(
    Math.min(firstRetryMs * 2 ** (failures - 1), maxRetryMs),
    Math.min(download.retryAfterMs ?? 0, maxRetryAfterMs),
  );
  return {
    copy,
    outage: { failures, since: outage?.since ?? now, retryAt: now + waitMs, cause: download.cause },
  };
}
