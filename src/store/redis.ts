import { invalidOption } from "../base/errors.js";
import { integerOption, knownOptions } from "../base/options.js";
import { encoder } from "../base/text.js";
import { type Deadline, LONGEST_TIMER_MS, withDeadline } from "../http/abort.js";
import { SWAP } from "./redis-script.js";
import type { Store, StoreTime } from "./store.js";

/** `EVAL`, the script, the count of keys, the one key, and the script's arguments. */
export type RedisCommand = [name: string, script: string, keyCount: string, key: string, ...args: string[]];

export interface RedisStoreOptions {
  /**
   * Sends one command.
   * - node-redis: `(args) => redis.sendCommand(args)`
   * - node-redis on a cluster: `(args) => cluster.sendCommand(args[3], false, args)`
   * - ioredis, on a cluster or not: `([name, ...args]) => redis.call(name, args)`
   */
  sendCommand: (args: RedisCommand) => Promise<unknown>;
  /** Workers with the same prefix are polite together. @default "robots-policy:" */
  prefix?: string | undefined;
  /** An update that takes longer counts as failed. @default 2000 */
  timeoutMs?: number | undefined;
}

/** A store that workers on many machines can share. It needs Redis 5 or later. */
export function createRedisStore(given: RedisStoreOptions): Store {
  const options = knownOptions(given, ["sendCommand", "prefix", "timeoutMs"]);
  const { sendCommand, prefix = "robots-policy:" } = options;
  if (typeof sendCommand !== "function") invalidOption("sendCommand", "a function", sendCommand);
  if (typeof prefix !== "string") invalidOption("prefix", "a string", prefix);
  const timeoutMs = integerOption("timeoutMs", options.timeoutMs ?? 2000, 1, LONGEST_TIMER_MS);
  /** For each node's marker, the value that this worker saw first. */
  const firstSeen = new Map<string, number>();

  const swap = async (key: string, ...write: (string | number)[]): Promise<string[]> => {
    const args = [encoder.encode(key).length, ...write].map(String);
    const reply = await sendCommand(["EVAL", SWAP, "1", prefix + key, ...args]);
    if (!Array.isArray(reply)) throw new Error("sendCommand must resolve to the server's reply");
    return reply.map(String);
  };

  function timeOf(now: number, marker: string, emptyAt: number): StoreTime {
    if (!firstSeen.has(marker)) firstSeen.set(marker, emptyAt);
    return { now, emptyAt, lostAt: firstSeen.get(marker) === emptyAt ? undefined : emptyAt };
  }

  async function update(
    key: string,
    change: Parameters<Store["update"]>[1],
    deadline: Deadline,
  ): Promise<void> {
    let snapshot = await swap(key);
    while (snapshot.length > 0) {
      const [now, digest = "", ownMarker, , value] = snapshot;
      const [, , marker = "", emptyAt] = ownMarker ? snapshot : await swap("epoch");
      deadline.throwIfAborted();
      const time = timeOf(Number(now), marker, Number(emptyAt));
      const entry = change(value, value === undefined ? time : { now: time.now });
      if (!entry) return;
      // A turn that is written long after its time was read would leave the next one too close.
      const latest = time.now + timeoutMs / 4;
      snapshot = await swap(key, digest, latest, entry.value, Math.max(Math.ceil(entry.ttlMs), 1));
    }
  }

  return {
    update: (key, change) =>
      withDeadline(timeoutMs, undefined, (deadline) => update(key, change, deadline)).catch(
        (error: unknown) => {
          throw new Error("Redis", {
            cause: error instanceof Error && error.message ? error : new Error(String(error)),
          });
        },
      ),
  };
}
