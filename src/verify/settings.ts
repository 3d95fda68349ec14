import { integerOption, requireCallable } from "../base/options.js";
import { LONGEST_TIMER_MS } from "../http/abort.js";
import { type Clock, readClock } from "../http/clock.js";
import { Network, type Platform } from "../http/network.js";
import type { Transport } from "../http/types.js";
import type { DownloadOptions, Resolver, ReverseDnsOptions } from "./types.js";

const USER_AGENT = "robots-policy (crawler verification)";

export interface VerifierPlatform extends Platform {
  readonly resolver?: Resolver;
}

/** What all the checks share. */
export interface Settings {
  readonly clock: Clock;
  readonly timeoutMs: number;
  readonly resolver: Resolver | undefined;
  /** For a file on this host, which the program has listed and so may be a private one. Redirects may not. */
  readonly transportFor: (host: string) => Transport;
}

export function readSettings(
  options: DownloadOptions & ReverseDnsOptions,
  platform: VerifierPlatform,
): Settings {
  const { now, fetch, proxy, resolver } = options;
  requireCallable("resolver", resolver, "resolvePtr", "resolve4", "resolve6");
  const timeoutMs = integerOption("timeoutMs", options.timeoutMs ?? 5000, 1, LONGEST_TIMER_MS);
  const networkFor = (...allowPrivate: string[]): Network =>
    new Network(platform, { fetch, proxy, timeoutMs, allowPrivate });
  // Bad options fail here, and not at the first download.
  networkFor();
  return {
    clock: readClock({ now }),
    timeoutMs,
    resolver: resolver ?? platform.resolver,
    transportFor(host) {
      const network = networkFor(host);
      return (url, request) =>
        network.send(url, { ...request, headers: { "user-agent": USER_AGENT, ...request.headers } });
    },
  };
}
