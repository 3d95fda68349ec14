// The files that a site publishes for crawlers, kept in the client's store.

import type { Clock } from "../../http/clock.js";
import type { DownloadFile, FileType } from "../../http/download.js";
import { DownloadCache, type Opened } from "../../http/download-cache.js";
import type { FileState } from "../../http/file-record.js";
import { decodeFile, encodeFile, fileKey } from "../../store/format.js";
import type { Store } from "../../store/store.js";
import { disallowed, retryLater } from "../admission.js";
import type { CheckResult } from "../types.js";

const HOUR_MS = 60 * 60 * 1000;
/** RFC 9309 §2.3.1.4, §2.4: how long the last good copy may stand in during an outage. */
const MAX_STALE_MS = 30 * 24 * HOUR_MS;

/** What an opened file holds in memory however short it is. */
export const BYTES_PER_FILE = 2048;

export interface FileSettings {
  readonly userAgent: string;
  readonly cacheMs: number;
  readonly maxBytes: number;
  readonly timeoutMs: number;
  readonly store: Store;
  readonly clock: Clock;
}

export interface SiteFile<Value> {
  readonly path: string;
  readonly keyType: Parameters<typeof fileKey>[0];
  readonly type: FileType;
  readonly maxHeldBytes: number;
  readonly open: (url: string, state: FileState, validUntil: number) => Value;
}

/** A file that cannot be had, so that every URL of its origin gets the same answer for now. */
export interface Unavailable extends Opened {
  readonly kind: "unavailable";
  readonly result: CheckResult;
}

export function unavailable(
  url: string,
  state: Exclude<FileState, { kind: "copy" }>,
  validUntil: number,
): Unavailable {
  // RFC 9309 §2.3.1.4: nothing may be fetched. But an outage is no Disallow, and the URL must not be dropped.
  const result =
    state.kind === "refused"
      ? disallowed("needs-allowPrivate", state.message)
      : retryLater(
          "unreachable",
          `${url} is unreachable: ${state.outage.cause}`,
          validUntil,
          state.outage.since,
        );
  return { kind: "unavailable", validUntil, heldBytes: BYTES_PER_FILE, result };
}

/** A cache of one such file for each origin. */
export function cacheByOrigin<Value extends Opened>(
  { path, keyType, type, maxHeldBytes, open }: SiteFile<Value>,
  { userAgent, cacheMs, timeoutMs, store, clock }: FileSettings,
  download: DownloadFile,
): DownloadCache<Value> {
  return new DownloadCache({
    clock,
    timeoutMs,
    maxHeldBytes,
    lifetimes: {
      maxFreshMs: cacheMs,
      maxStaleMs: MAX_STALE_MS,
      firstRetryMs: 1000,
      maxRetryMs: HOUR_MS,
      maxRetryAfterMs: 24 * HOUR_MS,
    },
    updateRecord: (origin, change) =>
      store.update(fileKey(keyType, origin, userAgent, type.maxBytes), (value, { now }) => {
        const record = change(decodeFile(value), now);
        return record && { value: encodeFile(record), ttlMs: MAX_STALE_MS };
      }),
    download: (origin, previous, abandoned, proxy) =>
      download(type, { url: origin + path, previous, abandoned, proxy }),
    open: (origin, state, validUntil) => open(origin + path, state, validUntil),
  });
}
