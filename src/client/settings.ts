import { agentChain, agentName, isProfile } from "../base/agent.js";
import { invalidOption } from "../base/errors.js";
import { integerOption, knownOptions, requireCallable } from "../base/options.js";
import type { CrawlerProfile } from "../crawlers/types.js";
import { LONGEST_TIMER_MS } from "../http/abort.js";
import { readClock } from "../http/clock.js";
import type { NetworkOptions } from "../http/network.js";
import { dialectOf } from "../robots/syntax/modes.js";
import { createMemoryStore } from "../store/memory.js";
import { PURPOSES, type Purpose } from "../usage/statements.js";
import { type Identity, readHeaders } from "./identity.js";
import { type PacingSettings, readMaxWait } from "./pacing/host-queues.js";
import type { PageSettings } from "./page/read-page.js";
import type { RobotsSettings } from "./robots/sites.js";
import type { ClientSettings } from "./types.js";

/** RFC 9309 §2.4. */
const MAX_CACHE_MS = 24 * 60 * 60 * 1000;

const OPTION_NAMES: readonly (keyof ClientSettings)[] = [
  "agent",
  "userAgent",
  "profile",
  "mode",
  "purpose",
  "headers",
  "sign",
  "proxy",
  "minDelayMs",
  "maxConnections",
  "timeoutMs",
  "maxWaitMs",
  "maxBytes",
  "allowPrivate",
  "store",
  "fetch",
  "resolver",
  "now",
  "sleep",
];

/** Each part of the client gets only what it uses. */
export interface Settings {
  readonly purpose: Purpose | undefined;
  readonly identity: Identity;
  readonly network: NetworkOptions;
  readonly robots: RobotsSettings;
  readonly pacing: PacingSettings;
  readonly page: PageSettings;
}

function readIdentity(
  { userAgent: given, headers: init, sign }: ClientSettings,
  names: readonly string[],
): Identity {
  const headers = readHeaders(init);
  const userAgent = given ?? headers["user-agent"] ?? names[0];
  if (typeof userAgent !== "string" || !/^[ -~]+$/.test(userAgent))
    invalidOption("userAgent", "one line of ASCII", userAgent);
  if (userAgent !== (headers["user-agent"] ?? userAgent))
    invalidOption("The User-Agent in headers", "the same as userAgent", headers["user-agent"]);
  requireCallable("sign", sign, "sign");
  return { userAgent, headers: { ...headers, "user-agent": userAgent }, signer: sign };
}

/** Checks the options and fills in every default. */
export function readSettings(given: ClientSettings): Settings {
  const options = knownOptions(given, OPTION_NAMES);
  const { profile, purpose } = options;
  if ("profile" in options && !options.agent && typeof profile?.token !== "string")
    invalidOption("profile", "an entry of the crawlers table", profile);
  const agent = options.agent ?? profile ?? (options.userAgent as string);
  const names = [...agentChain(agent)];
  // An empty name is a mistake in every mode.
  for (const name of names) agentName(name);
  // A profile given as the agent says how robots.txt is read. It does not lend its pace.
  const reader = (isProfile(agent) ? agent : profile) as CrawlerProfile | undefined;
  const mode = options.mode ?? reader?.mode ?? "rfc9309";
  const { maxBytes } = dialectOf(mode);
  if (purpose !== undefined && !PURPOSES.includes(purpose))
    invalidOption("purpose", `one of ${PURPOSES.join(", ")}`, purpose);
  requireCallable("store", options.store, "update");

  const identity = readIdentity(options, names);
  const clock = readClock(options);
  const store = options.store ?? createMemoryStore({ now: clock.now });
  const timeoutMs = integerOption("timeoutMs", options.timeoutMs ?? 30_000, 1, LONGEST_TIMER_MS);
  const { fetch, resolver, allowPrivate, proxy } = options;
  return {
    purpose,
    identity,
    network: { fetch, resolver, allowPrivate, proxy, timeoutMs },
    page: { agent: names, timeoutMs, now: clock.now },
    robots: {
      agent: {
        token: names[0] as string,
        fallbacks: names.slice(1),
        wildcardGroup: reader?.wildcardGroup,
        alwaysReadsHomePage: reader?.alwaysReadsHomePage,
      },
      mode,
      obeysCrawlDelay: profile?.obeysCrawlDelay ?? true,
      userAgent: identity.userAgent,
      cacheMs: Math.min(integerOption("profile.cacheMs", profile?.cacheMs ?? MAX_CACHE_MS, 1), MAX_CACHE_MS),
      maxBytes: integerOption("maxBytes", options.maxBytes ?? maxBytes, 1, 2 ** 26),
      timeoutMs,
      store,
      clock,
    },
    pacing: {
      minDelayMs: integerOption("minDelayMs", options.minDelayMs ?? profile?.minDelayMs ?? 1000, 0),
      maxConnections: integerOption(
        "maxConnections",
        options.maxConnections ?? profile?.maxConnections ?? 2,
        1,
      ),
      maxWaitMs: readMaxWait(options.maxWaitMs ?? 60_000),
      timeoutMs,
      store,
      clock,
    },
  };
}
