export { createSqliteStore, type SqliteStore, type SqliteStoreOptions } from "../store/sqlite.js";
export type { Store, StoreEntry, StoreTime } from "../store/store.js";
