import type { Send } from "./network.js";
import { hostEntry, readHost, withRest } from "./pacing.js";
import { type Download, downloadRobots } from "./robots-download.js";
import type { Settings } from "./settings.js";
import { type StoreEntry, transact } from "./store.js";
import { decodeFile, encode, fileKey, hostKey, type StoredCopy, type StoredFile } from "./stored-format.js";

/** A site that forbids caching is still not asked before every page. */
const MIN_CACHE_MS = 60_000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 60 * 60 * 1000;
/** RFC 9309 §2.3.1.4, §2.4: how long the last good copy may stand in during an outage. */
const MAX_STALE_MS = 30 * 24 * 60 * 60 * 1000;
const LOCK_MARGIN_MS = 1000;
const MAX_POLL_MS = 500;

/** What is known of an origin's robots.txt, and for how long that stands. */
export interface Knowledge {
  readonly validMs: number;
  readonly copy?: StoredCopy;
  /** Why there is no copy. */
  readonly cause?: string;
  readonly refusal?: string;
}

function knowledgeIn({ copy, outage }: StoredFile, now: number, settings: Settings): Knowledge | undefined {
  if (copy) {
    const lifetime = Math.min(
      Math.max(copy.freshMs ?? Number.POSITIVE_INFINITY, MIN_CACHE_MS),
      settings.cacheMs,
    );
    if (copy.fetchedAt + lifetime > now) return { copy, validMs: copy.fetchedAt + lifetime - now };
  }
  if (!outage || outage.retryAt <= now) return undefined;
  return {
    copy: copy && now - copy.fetchedAt < MAX_STALE_MS ? copy : undefined,
    cause: outage.cause,
    validMs: outage.retryAt - now,
  };
}

function afterDownload(
  { copy, outage }: StoredFile,
  download: Download | undefined,
  now: number,
): StoredFile {
  if (download && "copy" in download) return { copy: { ...download.copy, fetchedAt: now } };
  if (!download || "refusal" in download) return { copy, outage };
  const failures = (outage?.failures ?? 0) + 1;
  const waitMs = Math.max(
    Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), MAX_RETRY_MS),
    download.retryAfterMs ?? 0,
  );
  return { copy, outage: { failures, retryAt: now + waitMs, cause: download.cause } };
}

function entryOf(file: StoredFile): StoreEntry {
  return { value: encode(file), ttlMs: MAX_STALE_MS };
}

/** Retry-After holds for the whole host, whether robots.txt or a page was the one to get it. */
async function downloadPolitely(
  send: Send,
  settings: Settings,
  origin: string,
  previous: StoredCopy | undefined,
  abandoned: AbortSignal,
): Promise<Download | undefined> {
  const { store } = settings;
  const key = hostKey(new URL(origin));
  // A 503 or Retry-After from a page implies an earlier copy.
  const restMs = previous
    ? await transact(store, key, (value, { now }) => [readHost(value, { now }).heldUntil - now])
    : 0;
  if (restMs > 0) return { cause: "the host has asked for a rest", retryAfterMs: restMs };
  // An abandoned download says nothing about the site, but its lock must still go.
  const download = await downloadRobots(send, settings, origin, previous, abandoned).catch(() => undefined);
  const askedMs = download && "cause" in download && download.retryAfterMs;
  if (askedMs)
    await store.update(key, (value, time) =>
      hostEntry(withRest(readHost(value, time), askedMs, time.now), 0, time.now),
    );
  return download;
}

/**
 * Gets an origin's robots.txt from the store or, if it is due, from the site. Of all who share the store, one
 * fetches and the others wait. Throws if the store fails or `abandoned` is aborted.
 */
export async function refreshRobots(
  send: Send,
  settings: Settings,
  origin: string,
  abandoned: AbortSignal,
): Promise<Knowledge> {
  const { store } = settings;
  const key = fileKey(origin, settings.userAgent, settings.maxBytes);
  for (let pollMs = 20; ; pollMs = Math.min(pollMs * 2, MAX_POLL_MS)) {
    const { known, locked } = await transact<{ known?: Knowledge; locked?: StoredFile }>(
      store,
      key,
      (value, { now }) => {
        const file = decodeFile(value);
        const known = knowledgeIn(file, now, settings);
        if (known || (file.lockedUntil ?? 0) > now) return [{ known }];
        return [
          { locked: file },
          entryOf({ ...file, lockedUntil: now + settings.timeoutMs + LOCK_MARGIN_MS }),
        ];
      },
    );
    if (known) return known;
    if (locked) {
      const download = await downloadPolitely(send, settings, origin, locked.copy, abandoned);
      const fetched = await transact(store, key, (value, { now }) => {
        const file = afterDownload({ ...locked, ...decodeFile(value) }, download, now);
        return [knowledgeIn(file, now, settings), entryOf(file)];
      });
      if (download && "refusal" in download) return { refusal: download.refusal, validMs: MIN_CACHE_MS };
      if (fetched) return fetched;
    } else await settings.sleep(pollMs, abandoned);
    abandoned.throwIfAborted();
  }
}
