import { agentChain, agentName } from "../base/agent.js";
import { invalidOption } from "../base/errors.js";
import { integerOption, requireCallable } from "../base/options.js";
import { LONGEST_TIMER_MS, sleep } from "../net/abort.js";
import type { Mode } from "../robots/syntax/modes.js";
import { dialectOf } from "../robots/syntax/modes.js";
import { createMemoryStore } from "./memory-store.js";
import type { Store } from "./store.js";
import type { ClientOptions } from "./types.js";

/** RFC 9309 §2.4. */
const MAX_CACHE_MS = 24 * 60 * 60 * 1000;

export interface Settings {
  readonly agent: readonly string[];
  readonly userAgent: string;
  readonly mode: Mode;
  readonly wildcardGroup: boolean;
  readonly obeysCrawlDelay: boolean;
  readonly alwaysReadsHomePage: boolean;
  readonly cacheMs: number;
  readonly minDelayMs: number;
  readonly maxConnections: number;
  readonly timeoutMs: number;
  readonly maxWaitMs: number;
  readonly maxBytes: number;
  readonly store: Store;
  readonly now: () => number;
  readonly sleep: (ms: number, signal?: AbortSignal) => Promise<void>;
}

export function readMaxWait(ms: number): number {
  return ms === Number.POSITIVE_INFINITY ? ms : integerOption("maxWaitMs", ms, 0);
}

/** Checks the options and fills in every default. */
export function readSettings(options: ClientOptions = {}): Settings {
  const { profile, maxWaitMs = 60_000, now = () => Date.now() } = options;
  if ("profile" in options && !options.agent && typeof profile?.token !== "string") {
    invalidOption("profile", "an entry of the crawlers table", profile);
  }
  const agent = [
    ...agentChain(
      options.agent ??
        (profile ? [profile.token, ...(profile.fallbacks ?? [])] : (options.userAgent as string)),
    ),
  ];
  const mode = options.mode ?? profile?.mode ?? "rfc9309";
  const dialect = dialectOf(mode);
  // An empty name is a mistake in every mode.
  for (const member of agent) agentName(member);
  const userAgent = options.userAgent ?? agent[0];
  if (typeof userAgent !== "string" || !/^[ -~]+$/.test(userAgent)) {
    invalidOption("userAgent", "one line of ASCII", userAgent);
  }
  for (const name of ["fetch", "now", "sleep"] as const) requireCallable(name, options[name]);
  requireCallable("store", options.store, "update");
  requireCallable("resolver", options.resolver, "resolve4", "resolve6");
  return {
    agent,
    userAgent,
    mode,
    wildcardGroup: profile?.wildcardGroup ?? true,
    obeysCrawlDelay: profile?.obeysCrawlDelay ?? true,
    alwaysReadsHomePage: profile?.alwaysReadsHomePage ?? false,
    cacheMs: Math.min(integerOption("profile.cacheMs", profile?.cacheMs ?? MAX_CACHE_MS, 1), MAX_CACHE_MS),
    minDelayMs: integerOption("minDelayMs", options.minDelayMs ?? profile?.minDelayMs ?? 1000, 0),
    maxConnections: integerOption(
      "maxConnections",
      options.maxConnections ?? profile?.maxConnections ?? 2,
      1,
    ),
    timeoutMs: integerOption("timeoutMs", options.timeoutMs ?? 30_000, 1, LONGEST_TIMER_MS),
    maxWaitMs: readMaxWait(maxWaitMs),
    maxBytes: integerOption("maxBytes", options.maxBytes ?? dialect.maxBytes, 1, 2 ** 26),
    store: options.store ?? createMemoryStore({ now }),
    now,
    sleep: options.sleep ?? sleep,
  };
}
