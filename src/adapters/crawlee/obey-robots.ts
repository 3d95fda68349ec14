import { invalidArgument } from "../../base/errors.js";
import { integerOption, knownOptions } from "../../base/options.js";
import type { ProxyOption, RobotsClient } from "../../entries/client.js";
import type { Decision } from "../../entries/index.js";
import { requireClient, Visit, withoutFragment } from "../visit.js";
import { BrowserPages } from "./browser-pages.js";
import { steerNavigation, steerSendRequest } from "./got-requests.js";
import {
  type Context,
  type CrawleeRequest,
  type CrawlerInternals,
  headersOf,
  internalsOf,
  type PlaywrightProxy,
} from "./internals.js";
import { honourNofollow } from "./links.js";
import { Postponements } from "./postponements.js";

export interface CrawleeOptions {
  /** A request whose robots.txt stays unreachable this long goes to `failedRequestHandler`. @default 600000 */
  giveUpAfterMs?: number | undefined;
}

/** What `obeyRobots` adds to a handler's context. */
export interface RobotsContext {
  readonly robots: Decision;
}

/** Crawlee's lock on a request lasts a minute. */
const LONGEST_HOLD_MS = 30_000;
/** A waiting request takes up a slot of the pool, or its own time limit, so longer waits go through the queue. */
const BRIEF_WAIT_MS = 250;

/** One try at a request. */
interface Attempt {
  readonly visit: Visit;
  /** Set if the request was refused before it started. */
  readonly refusal?: { readonly verdict: string; readonly message?: string };
  /** The caller's handler has the page, so what fails from here on is its own affair. */
  isHandled?: boolean;
}

interface Adapter {
  readonly inner: CrawlerInternals;
  readonly client: RobotsClient;
  readonly proxy: ProxyOption | undefined;
  readonly postponements: Postponements;
  readonly attempts: WeakMap<CrawleeRequest, Attempt>;
}

/** Playwright takes a server without a scheme for an HTTP proxy. */
function playwrightProxy(proxy: PlaywrightProxy | undefined): URL | undefined {
  if (!proxy) return undefined;
  const url = new URL(proxy.server.includes("://") ? proxy.server : `http://${proxy.server}`);
  url.username = encodeURIComponent(proxy.username ?? "");
  url.password = encodeURIComponent(proxy.password ?? "");
  return url;
}

/** The crawler's proxies, or robots.txt would show sites its real address. */
function proxyOf({ proxyConfiguration, launchContext }: CrawlerInternals): ProxyOption | undefined {
  if (!proxyConfiguration)
    return launchContext?.proxyUrl ?? playwrightProxy(launchContext?.launchOptions?.proxy);
  return ({ href }) =>
    proxyConfiguration.newUrl(undefined, {
      request: { url: href, method: "GET", headers: {}, userData: {} },
    });
}

/** A request leaves the queue only with its turn. Waiting here costs none of its time limit and none of its retries. */
function paceQueue({ inner, client, proxy, postponements, attempts }: Adapter): void {
  const { _fetchNextRequest: fetchNext, delayRequest } = inner;
  inner.getRobotsTxtFileForUrl = async () => undefined;
  // Crawlee drops a URL on "false", so an outage must answer "true"; the request then waits below.
  inner.isAllowedBasedOnRobotsTxtFile = async (url) => {
    const { verdict, message } = await client.check(url, { proxy });
    if (verdict === "disallowed" && message) inner.log.warning(message);
    return verdict !== "disallowed";
  };

  inner._fetchNextRequest = async () => {
    const request = await fetchNext.call(inner);
    if (!request) return request;
    if (postponements.waitMs(request) <= 0) {
      const visit = new Visit(client, proxy);
      const permit = await visit.reserve(postponements.nextUrl(request), BRIEF_WAIT_MS);
      attempts.set(request, { visit, refusal: permit.verdict === "allowed" ? undefined : permit });
      if (permit.verdict !== "retry-later" || !postponements.postpone(request, permit)) return request;
    }
    const putBack = (): void =>
      void inner.requestManager
        .reclaimRequest(request)
        .catch((error) => inner.log.exception(error, `Could not put back ${request.url}`));
    setTimeout(putBack, Math.min(postponements.waitMs(request), LONGEST_HOLD_MS)).unref();
    return null;
  };

  // With `sameDomainDelaySecs`, Crawlee may put back a request that has its turn already.
  inner.delayRequest = (request, source) => {
    const delayed = delayRequest.call(inner, request, source);
    if (delayed) void attempts.get(request)?.visit.leave();
    return delayed;
  };
}

/** Turns a refusal on the way to a page into a skipped or a postponed request. */
function catchRefusals({ inner, client, proxy, postponements, attempts }: Adapter): void {
  const { _runRequestHandler: runRequest } = inner;
  inner._runRequestHandler = async (context) => {
    const { request } = context;
    const attempt = attempts.get(request) as Attempt;
    const { visit, refusal } = attempt;
    const skip = (): Promise<void> => inner.handleSkippedRequest({ url: request.url, reason: "robotsTxt" });
    let isUnused = true;
    steerSendRequest(context, async (url) => {
      // Where Crawlee fetches nothing itself, the request's turn is for the handler's first use of its URL.
      const wasUnused = isUnused && attempt.isHandled && !context.response;
      if (wasUnused) isUnused = false;
      if (wasUnused && withoutFragment(url) === withoutFragment(request.url)) return visit;
      if (wasUnused) await visit.leave();
      return new Visit(client, proxy);
    });
    let postponed = false;
    try {
      if (refusal?.verdict === "disallowed") return await skip();
      if (refusal) {
        request.noRetry = true;
        throw new Error(refusal.message);
      }
      await runRequest.call(inner, context);
    } catch (error) {
      const stop = attempt.isHandled ? undefined : visit.refusal;
      if (stop?.code === "disallowed") return await skip();
      if (stop) {
        // Only a GET can go on from the middle of its redirects.
        if (request.method !== "GET") postponements.forget(request);
        postponed = stop.code === "retry-later" && postponements.postpone(request, stop);
        // Crawlee is about to count a retry, but nothing has failed.
        if (postponed) request.retryCount--;
        else request.noRetry = true;
      } else if (!attempt.isHandled && !context.response && !inner.browserPool)
        await visit.leave({ status: 0 });
      throw stop ?? error;
    } finally {
      if (!postponed) postponements.forget(request);
      await visit.leave(context.response);
    }
  };
}

/** Checks and paces the page's own request and each redirect. The hook comes last, after the caller's. */
function steerNavigations({ inner, client, proxy, postponements, attempts }: Adapter): void {
  if (!inner.preNavigationHooks) return;
  const pages = inner.browserPool && new BrowserPages({ client, proxy });
  inner.preNavigationHooks = [
    ...inner.preNavigationHooks,
    async (context, options) => {
      const { request } = context;
      const { visit } = attempts.get(request) as Attempt;
      const url = postponements.nextUrl(request);
      visit.beforeWait = (hop) => {
        if (!postponements.noteRedirect(request, hop.url)) throw new Error("Too many redirects");
        // Any other request would have to start anew, so it waits here.
        return request.method === "GET" ? BRIEF_WAIT_MS : undefined;
      };
      await (pages ? pages.guard(visit, context, url) : steerNavigation(visit, context, url, options));
    },
  ];
  if (!pages) return;
  // A request with `skipNavigation` passes no hook, but its handler has a page.
  const { userProvidedRequestHandler: handler } = inner;
  inner.userProvidedRequestHandler = async (context) => {
    const { request, response } = context;
    if (!response) await pages.guard((attempts.get(request) as Attempt).visit, context, request.url);
    return handler.call(inner, context);
  };
}

async function decidePage(visit: Visit, { response, body, page }: Context): Promise<Decision> {
  if (!response) return visit.decide();
  return visit.decide(headersOf(response), page ? await page.content() : body);
}

function giveDecisions({ inner, attempts }: Adapter): void {
  const name = inner.browserPool ? "userProvidedRequestHandler" : "requestHandler";
  const handler = inner[name];
  inner[name] = async (context) => {
    const attempt = attempts.get(context.request) as Attempt;
    const { visit } = attempt;
    // The page has gone on by itself to one that was refused, and shows an error.
    if (visit.refusal) throw visit.refusal;
    // Where Crawlee fetched the page, the host is free while the handler runs. A browser's turn has ended already.
    if (context.response && !context.page) await visit.leave(context.response);
    context.robots = await decidePage(visit, context);
    attempt.isHandled = true;
    visit.beforeWait = undefined;
    honourNofollow(context, context.robots.follow);
    return handler.call(inner, context);
  };
}

const adapted = new WeakSet<object>();

/**
 * Makes a Crawlee 3 crawler take its verdicts and its pace from the client, and honour `nofollow`.
 * @example await obeyRobots(new CheerioCrawler({ requestHandler }), client).run(urls);
 */
export function obeyRobots<Crawler extends object>(
  crawler: Crawler,
  client: RobotsClient,
  options?: CrawleeOptions,
): Crawler {
  const { giveUpAfterMs = 600_000 } = knownOptions(options, ["giveUpAfterMs"]);
  const postponements = new Postponements(integerOption("giveUpAfterMs", giveUpAfterMs, 0));
  const inner = internalsOf(crawler);
  requireClient(client);
  if (adapted.has(crawler)) invalidArgument("crawler", "passed to obeyRobots only once", crawler);
  adapted.add(crawler);
  const adapter: Adapter = { inner, client, proxy: proxyOf(inner), postponements, attempts: new WeakMap() };
  paceQueue(adapter);
  catchRefusals(adapter);
  steerNavigations(adapter);
  giveDecisions(adapter);
  return crawler;
}
