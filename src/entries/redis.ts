import { invalidOption } from "../base/errors.js";
import { integerOption } from "../base/options.js";
import type { Store } from "../client/store.js";
import { LONGEST_TIMER_MS, withDeadline } from "../net/abort.js";
import { EPOCH, SWAP } from "../redis/scripts.js";

export interface RedisStoreOptions {
  /**
   * Sends one command. For node-redis: `(args) => redis.sendCommand(args)`.
   * For ioredis: `([name, ...args]) => redis.call(name, args)`.
   */
  sendCommand: (args: [command: string, ...args: string[]]) => Promise<unknown>;
  /** Workers with the same prefix are polite together. @default "robots-policy:" */
  prefix?: string;
  /** An update that takes longer counts as failed. @default 2000 */
  timeoutMs?: number;
}

const EPOCH_TTL_MS = 30 * 24 * 60 * 60 * 1000;

/** A store that workers on many machines can share. It needs Redis 5 or later. */
export function createRedisStore(options: RedisStoreOptions): Store {
  const { sendCommand, prefix = "robots-policy:" } = options ?? {};
  if (typeof sendCommand !== "function") invalidOption("sendCommand", "a function", sendCommand);
  if (typeof prefix !== "string") invalidOption("prefix", "a string", prefix);
  const timeoutMs = integerOption("timeoutMs", options.timeoutMs ?? 2000, 1, LONGEST_TIMER_MS);
  let firstEpoch: number | undefined;

  async function run(script: string, key: string, ...args: (string | number)[]): Promise<string[]> {
    const reply = await sendCommand(["EVAL", script, "1", prefix + key, ...args.map(String)]);
    if (!Array.isArray(reply)) throw new Error("sendCommand must resolve to the server's reply");
    return reply.map(String);
  }

  /** When Redis came back empty, if it has done so while this worker was running. */
  async function findLoss(): Promise<number | undefined> {
    const epoch = Number((await run(EPOCH, "epoch", EPOCH_TTL_MS))[0]);
    firstEpoch ??= epoch;
    return epoch === firstEpoch ? undefined : epoch;
  }

  return {
    update: (key, change) =>
      withDeadline(timeoutMs, undefined, async (signal) => {
        let snapshot = await run(SWAP, key);
        while (snapshot.length > 0) {
          const [time, digest = "", value] = snapshot;
          const now = Number(time);
          const lostAt = value === undefined || firstEpoch === undefined ? await findLoss() : undefined;
          signal.throwIfAborted();
          const entry = change(value, { now, lostAt });
          if (!entry) return;
          // A turn that is written long after its time was read would leave the next one too close.
          snapshot = await run(
            SWAP,
            key,
            digest,
            now + timeoutMs / 4,
            entry.value,
            Math.max(Math.ceil(entry.ttlMs), 1),
          );
        }
      }).catch((error: unknown) => {
        throw new Error("Redis", {
          cause: error instanceof Error && error.message ? error : new Error(String(error)),
        });
      }),
  };
}
