export { createRedisStore, type RedisCommand, type RedisStoreOptions } from "../store/redis.js";
export type { Store, StoreEntry, StoreTime } from "../store/store.js";
