import { statSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { RobotsPolicyError } from "../base/errors.js";
import { describeError } from "../http/cause.js";

/** "RbPo", which marks the file as ours in its header. */
const APPLICATION_ID = 0x5262506f;
/** Every later release must read version 1: see fixtures/store-v1.sqlite. */
const VERSION = 1;
const OPEN_TIMEOUT_MS = 5000;

/** A value is the UTF-8 of what the client stored. `expires_at` is in milliseconds since 1970. */
const SCHEMA = `
  CREATE TABLE entries (key TEXT PRIMARY KEY, value BLOB NOT NULL, expires_at INTEGER NOT NULL) STRICT;
  CREATE INDEX entries_by_expiry ON entries (expires_at);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${VERSION};`;

const SQLITE_BUSY = 5;

/** Another process holds the lock. */
export function isBusy(error: unknown): boolean {
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === SQLITE_BUSY;
}

/** Whether the file has nothing in it yet. Throws if it holds anything but a store that this release can read. */
function isBlank(database: DatabaseSync): boolean {
  const { id, version, objects } = database
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as Record<string, number>;
  if (id === 0 && version === 0 && objects === 0) return true;
  if (id !== APPLICATION_ID) throw new Error("it is another program's database");
  if (version !== VERSION)
    throw new Error(`it has format version ${version}, and this release reads ${VERSION}`);
  return false;
}

function setUp(database: DatabaseSync): void {
  // Nothing is written before the file is known to be ours.
  if (isBlank(database)) {
    database.exec("BEGIN IMMEDIATE");
    if (isBlank(database)) database.exec(SCHEMA);
    database.exec("COMMIT");
  }
  // A commit then survives the end of the process. A power cut may undo the last few, but breaks nothing.
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

/** Opens the store's file, and makes it if there is none. */
export function openStoreFile(path: string): DatabaseSync {
  for (const giveUpAt = Date.now() + OPEN_TIMEOUT_MS; ; ) {
    let database: DatabaseSync | undefined;
    try {
      // SQLite takes a file of one byte for an empty one.
      if (statSync(path, { throwIfNoEntry: false })?.size === 1) throw new Error("file is not a database");
      database = new DatabaseSync(path, { timeout: OPEN_TIMEOUT_MS });
      setUp(database);
      return database;
    } catch (error) {
      database?.close();
      // Processes that start together can each hold a lock that another needs, and SQLite then fails one at once.
      if (isBusy(error) && Date.now() < giveUpAt) continue;
      throw new RobotsPolicyError(
        "invalid-argument",
        `${path} cannot be used as a store: ${describeError(error)}`,
      );
    }
  }
}
