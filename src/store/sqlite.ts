import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { invalidArgument } from "../base/errors.js";
import { integerOption, knownOptions } from "../base/options.js";
import { decodeUtf8 } from "../base/text.js";
import { isBusy, openStoreFile } from "./sqlite-file.js";
import type { Store } from "./store.js";

const SWEEP_INTERVAL_MS = 1000;
/** So that a long-idle file's first update does not hold the lock for seconds. */
const MAX_ROWS_A_SWEEP = 1000;

export interface SqliteStoreOptions {
  /** An update that cannot get the file's lock for this long counts as failed. @default 5000 */
  timeoutMs?: number | undefined;
}

export interface SqliteStore extends Store {
  /** Every update is in the file already, so a process may also just end. */
  close(): void;
  [Symbol.dispose](): void;
}

/**
 * A store in a file, which outlasts a restart and which the processes of one machine can share.
 * @example createRobotsClient({ agent: "ExampleBot", store: createSqliteStore("crawl.db") })
 */
export function createSqliteStore(file: string | URL, options?: SqliteStoreOptions): SqliteStore {
  const timeoutMs = integerOption("timeoutMs", knownOptions(options, ["timeoutMs"]).timeoutMs ?? 5000, 1);
  const path = file instanceof URL ? fileURLToPath(file) : file;
  if (typeof path !== "string" || !path) invalidArgument("The path", "a file's path", file);
  const database = openStoreFile(path);
  // SQLite's own wait for a lock would stop the whole process.
  database.exec("PRAGMA busy_timeout = 0");
  const begin = database.prepare("BEGIN IMMEDIATE");
  const commit = database.prepare("COMMIT");
  const select = database.prepare("SELECT value FROM entries WHERE key = ? AND expires_at > ?");
  const upsert = database.prepare(
    `INSERT INTO entries VALUES (?, CAST(? AS BLOB), ?)
     ON CONFLICT DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at`,
  );
  const sweep = database.prepare(
    `DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE expires_at <= ? LIMIT ${MAX_ROWS_A_SWEEP})`,
  );
  let sweptAt = Number.NEGATIVE_INFINITY;

  function transact(key: string, change: Parameters<Store["update"]>[1]): void {
    begin.run();
    try {
      // The time is read under the lock, so that updates are in the order of their times.
      const now = Date.now();
      const row = select.get(key, now) as { value: Uint8Array } | undefined;
      const entry = change(row && decodeUtf8(row.value), { now });
      if (entry) upsert.run(key, entry.value, Math.ceil(now + entry.ttlMs));
      const isSweepDue = Math.abs(now - sweptAt) >= SWEEP_INTERVAL_MS;
      if (isSweepDue && sweep.run(now).changes < MAX_ROWS_A_SWEEP) sweptAt = now;
      commit.run();
    } finally {
      if (database.isTransaction) database.exec("ROLLBACK");
    }
  }

  const close = (): void => {
    if (database.isOpen) database.close();
  };
  return {
    async update(key, change) {
      for (const giveUpAt = Date.now() + timeoutMs; ; await sleep(1)) {
        try {
          return transact(key, change);
        } catch (cause) {
          if (!isBusy(cause) || Date.now() >= giveUpAt) throw new Error(`SQLite, in ${path}`, { cause });
        }
      }
    },
    close,
    [Symbol.dispose]: close,
  };
}
