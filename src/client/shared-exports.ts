export { createMemoryStore, type MemoryStoreOptions } from "./memory-store.js";
export { type RobotsAccess, robotsAccess } from "./status.js";
export type { Store, StoreEntry, StoreTime } from "./store.js";
export type {
  Answer,
  CallOptions,
  CheckReason,
  CheckResult,
  ClientOptions,
  FetchOptions,
  FetchResult,
  Permit,
  RobotsClient,
  TurnOptions,
  Validators,
} from "./types.js";
