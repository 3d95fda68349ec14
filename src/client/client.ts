import { invalidArgument } from "../base/errors.js";
import { knownOptions } from "../base/options.js";
import { plainPathStart } from "../base/plain-url.js";
import { MAX_URL_LENGTH, urlText } from "../base/url.js";
import { requireSignal } from "../http/abort.js";
import { download } from "../http/download.js";
import { Network, type Platform } from "../http/network.js";
import { requestUrl } from "../http/redirects.js";
import { walkSitemaps } from "../sitemap/walker.js";
import type { Purpose } from "../usage/statements.js";
import type { Admission, Admit, Refusal } from "./admission.js";
import { fetchAll } from "./batch/fetch-all.js";
import { headersFor, identified } from "./identity.js";
import { HostQueues, readMaxWait } from "./pacing/host-queues.js";
import { respectingRests } from "./pacing/rests.js";
import { isBodyLost } from "./page/body.js";
import { createPageFetcher } from "./page/fetch-page.js";
import { InterruptedChains } from "./page/interrupted-chains.js";
import { wrapFetch } from "./page/wrap-fetch.js";
import { createPermit } from "./permit.js";
import { unusableUrl } from "./refusals.js";
import { Sites } from "./robots/sites.js";
import { readSettings } from "./settings.js";
import { siteAccessOf } from "./site-access.js";
import type { CheckResult, ClientOptions, FetchOptions, RobotsClient } from "./types.js";

const CALL_OPTIONS = ["signal", "proxy"] as const;
const TURN_OPTIONS = [...CALL_OPTIONS, "maxWaitMs"] as const;
const FETCH_OPTIONS = [...TURN_OPTIONS, "validators", "headers"] as const;
const NO_OPTIONS: FetchOptions = {};

function readUrl(text: string): URL | undefined {
  return text.length > MAX_URL_LENGTH ? undefined : requestUrl(text);
}

export function createClient(options: ClientOptions, platform: Platform): RobotsClient {
  const settings = readSettings(options);
  const { identity, purpose } = settings;
  const network = new Network(platform, settings.network);
  const transport = identified((url, request) => network.send(url, request), identity);
  const downloader = { transport, timeoutMs: settings.network.timeoutMs, now: settings.page.now };
  const sites = new Sites(
    settings.robots,
    respectingRests(settings.pacing.store, (type, request) => download(downloader, type, request)),
  );
  const queues = new HostQueues(settings.pacing);
  const chains = new InterruptedChains(settings.page.now);

  function readCall(given: FetchOptions | undefined, names: readonly (keyof FetchOptions)[]): FetchOptions {
    if (given === undefined) return NO_OPTIONS;
    const call = knownOptions(given, names);
    requireSignal(call.signal);
    call.signal?.throwIfAborted();
    network.readProxy(call.proxy);
    if (call.maxWaitMs !== undefined) readMaxWait(call.maxWaitMs);
    return call;
  }

  const admitFor =
    (use: Purpose | undefined): Admit =>
    async (url, call): Promise<Admission | Refusal> => {
      const clearance = await sites.clear(url, use, call);
      return clearance.kind === "refused" ? clearance : queues.wait(url, clearance, call);
    };
  const admit = admitFor(purpose);

  /** With `isContent` false, as for a sitemap, the purpose does not apply and no HTML is read. */
  function fetcher(isContent: boolean): RobotsClient["fetch"] {
    const fetchPage = createPageFetcher({
      ...settings.page,
      purpose: isContent ? purpose : undefined,
      readsHtml: isContent,
      admit: isContent ? admit : admitFor(undefined),
      transport,
      chains,
    });
    return async (address, given) => {
      const call = readCall(given, FETCH_OPTIONS);
      const text = urlText(address);
      return fetchPage(readUrl(text) ?? text, call);
    };
  }

  /** The answer of `check`, if it needs no waiting. A URL in normal form shows its origin without the URL parser. */
  function checkCached(text: string): CheckResult | undefined {
    const pathStart = text.length > MAX_URL_LENGTH ? 0 : plainPathStart(text);
    return pathStart > 0 ? sites.checkCached(text.slice(0, pathStart), text, purpose) : undefined;
  }

  const client: RobotsClient = {
    agent: settings.page.agent,
    userAgent: identity.userAgent,
    purpose,

    async check(address, given) {
      const call = readCall(given, CALL_OPTIONS);
      const text = urlText(address);
      const known = checkCached(text);
      if (known) return known;
      const url = readUrl(text);
      return url ? (await sites.clear(url, purpose, call)).result : unusableUrl(text);
    },

    async robots(address, given) {
      const call = readCall(given, CALL_OPTIONS);
      const url = readUrl(urlText(address));
      return url && sites.robots(url.origin, call);
    },

    async downloadRobots(address, given) {
      const call = readCall(given, CALL_OPTIONS);
      const url = readUrl(urlText(address)) ?? invalidArgument("The URL", "an absolute HTTP(S) URL", address);
      return sites.download(url.origin, call);
    },

    async acquire(address, given) {
      const call = readCall(given, TURN_OPTIONS);
      const text = urlText(address);
      const url = readUrl(text);
      const entry = url ? await admit(url, call) : ({ kind: "refused", result: unusableUrl(text) } as const);
      return createPermit(text, entry, purpose, {
        route: (proxy = call.proxy) => network.checkedRoute(url as URL, network.readProxy(proxy)),
        headers: (method) => headersFor(identity, method, url as URL),
      });
    },

    fetch: fetcher(true),

    fetchAll: (urls, given) => fetchAll({ ...settings.pacing, fetch: client.fetch, isBodyLost }, urls, given),

    sitemap: (address, given) =>
      walkSitemaps(
        siteAccessOf({ ...client, fetch: fetcher(false), checkCached }, settings.pacing.clock),
        address,
        given,
      ),

    wrapFetch: (fetch) =>
      wrapFetch(fetch, {
        agent: settings.page.agent,
        purpose,
        identity,
        network,
        admit,
        chains,
        now: settings.page.now,
        whenRead: platform.whenRead,
      }),
  };
  return client;
}
