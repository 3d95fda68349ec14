import { invalidOption } from "../base/errors.js";
import { plainPathStart } from "../base/plain-url.js";
import { printable } from "../base/text.js";
import { MAX_URL_LENGTH, urlText } from "../base/url.js";
import { requestUrl, type Send } from "./network.js";
import { type Admission, requestPage } from "./page-request.js";
import { headersFor, isLoop, Trails } from "./redirect-trail.js";
import { readSettings } from "./settings.js";
import { basePauseMs, judge } from "./site.js";
import { SiteCache } from "./site-cache.js";
import { Turn } from "./turn.js";
import type { CheckResult, ClientOptions, FetchResult, RobotsClient, TurnOptions } from "./types.js";
import { WaitingRoom } from "./waiting-room.js";

const UNUSABLE_ADDRESS = /^(?:invalid-url|url-too-long|needs-allowPrivate)$/;

function readUrl(address: string | URL, base?: URL): URL | CheckResult {
  const text = urlText(address);
  if (text.length > MAX_URL_LENGTH) return { verdict: "disallowed", reason: "url-too-long" };
  const message = (): string => `not an absolute HTTP(S) URL: ${printable(text)}`;
  return requestUrl(text, base) ?? { verdict: "disallowed", reason: "invalid-url", message: message() };
}

function notFetched({ verdict, retryAt, ...grounds }: CheckResult, url: string): FetchResult {
  if (verdict === "retry-later") return { outcome: verdict, ...grounds, url, retryAt };
  return { outcome: UNUSABLE_ADDRESS.test(grounds.reason) ? "failed" : "disallowed", ...grounds, url };
}

export function createClient(
  options: ClientOptions,
  createSender: (options: ClientOptions) => Send,
): RobotsClient {
  const settings = readSettings(options);
  const send = createSender(options);
  const sites = new SiteCache(send, settings);
  const trails = new Trails();
  const waitingRoom = new WaitingRoom(settings);

  async function admit(url: URL | CheckResult, call: TurnOptions = {}): Promise<[CheckResult, Admission?]> {
    if (!(url instanceof URL)) return [url];
    const site = await sites.get(url.origin, call.signal);
    const result = judge(site, url.href, settings);
    if (result.verdict !== "allowed" || "answer" in site) return [result];
    const turn = await waitingRoom.wait(url, basePauseMs(site, settings), call);
    return turn instanceof Turn ? [result, { url, rules: site.rules, turn }] : [turn];
  }

  return {
    agent: settings.agent,
    userAgent: settings.userAgent,

    async check(address, call) {
      call?.signal?.throwIfAborted();
      // A URL in normal form shows its origin without the URL parser.
      if (typeof address === "string") {
        const pathStart = address.length > MAX_URL_LENGTH ? 0 : plainPathStart(address);
        const site = pathStart > 0 && sites.cached(address.slice(0, pathStart));
        if (site) return judge(site, address, settings);
      }
      const url = readUrl(address);
      if (!(url instanceof URL)) return url;
      return judge(
        sites.cached(url.origin) ?? (await sites.get(url.origin, call?.signal)),
        url.href,
        settings,
      );
    },

    async robots(address, call) {
      const url = readUrl(address);
      const site = url instanceof URL ? await sites.get(url.origin, call?.signal) : undefined;
      return site && "robots" in site ? site.robots : undefined;
    },

    async acquire(address, call) {
      const [result, admission] = await admit(readUrl(address), call);
      return { ...result, release: async (answer) => void (await admission?.turn.release(answer)) };
    },

    async fetch(address, call = {}) {
      const { method = "GET" } = call as RequestInit;
      if (method !== "GET") invalidOption("method", "GET; use acquire for other requests", method);
      const trail = trails.start(address, settings.now());
      for (;;) {
        const url = readUrl(trail.target, trail.visited.at(-1));
        const shown = String(url instanceof URL ? url : trail.target);
        if (isLoop(trail, shown)) return { outcome: "failed", reason: "redirect-loop", url: shown };
        // Before the turn is taken, since a bad header throws.
        const headers = headersFor(trail, url instanceof URL ? url : undefined, call, settings.userAgent);
        const [result, admission] = await admit(url, call);
        if (!admission) {
          if (result.retryAt) trails.interrupt(address, trail, result.retryAt);
          return notFetched(result, shown);
        }
        const answer = await requestPage(send, settings, admission, headers, call.signal);
        if (typeof answer !== "string") return answer;
        trail.visited.push(admission.url);
        trail.target = answer;
      }
    },
  };
}
