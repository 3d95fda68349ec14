import { answerOf, type CrawleeRequest, type CrawlerInternals } from "../adapters/crawlee/internals.js";
import { honourNofollow } from "../adapters/crawlee/links.js";
import { Postponements } from "../adapters/crawlee/postponements.js";
import { invalidArgument } from "../base/errors.js";
import { integerOption } from "../base/options.js";
import type { Permit, RobotsClient } from "../client/types.js";

export interface CrawleeOptions {
  /** A request whose robots.txt stays unreachable this long goes to `failedRequestHandler`. @default 600000 */
  giveUpAfterMs?: number;
}

/** Crawlee's lock on a request lasts a minute. */
const LONGEST_HOLD_MS = 30_000;
/** A waiting request takes up a slot of the pool, or its own time limit, so longer waits go through the queue. */
const BRIEFLY = { maxWaitMs: 250 };
const REQUIRED_METHODS = [
  "_fetchNextRequest",
  "_runRequestHandler",
  "isAllowedBasedOnRobotsTxtFile",
  "requestHandler",
] as const;

/**
 * Makes a Crawlee 3 crawler take its verdicts and its pace from the client, and honour `nofollow`.
 * @example await obeyRobots(new CheerioCrawler({ requestHandler }), client).run(urls);
 */
export function obeyRobots<Crawler extends object>(
  crawler: Crawler,
  client: RobotsClient,
  options: CrawleeOptions = {},
): Crawler {
  const inner = crawler as unknown as CrawlerInternals;
  if (REQUIRED_METHODS.some((name) => typeof inner?.[name] !== "function"))
    invalidArgument("crawler", "a Crawlee 3 crawler", crawler);
  if (typeof client?.acquire !== "function")
    invalidArgument("client", "what createRobotsClient returned", client);
  const postponements = new Postponements(
    integerOption("giveUpAfterMs", options.giveUpAfterMs ?? 600_000, 0),
  );
  const permits = new WeakMap<CrawleeRequest, Permit>();
  const {
    _fetchNextRequest: fetchNext,
    _runRequestHandler: runRequest,
    _requestFunction: send,
    delayRequest,
    requestHandler,
  } = inner;

  inner.getRobotsTxtFileForUrl = async () => undefined;
  // Crawlee drops a URL on "false", so an outage must answer "true"; the request then waits below.
  inner.isAllowedBasedOnRobotsTxtFile = async (url) => {
    const { verdict, message } = await client.check(url);
    if (verdict === "disallowed" && message) inner.log.warning(message);
    return verdict !== "disallowed";
  };

  // Waiting here costs none of the request's time limit and none of its retries.
  inner._fetchNextRequest = async () => {
    const request = await fetchNext.call(inner);
    if (!request) return request;
    if (postponements.waitMs(request) <= 0) {
      const permit = await client.acquire(postponements.nextUrl(request), BRIEFLY);
      permits.set(request, permit);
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
    if (delayed) void permits.get(request)?.release();
    return delayed;
  };

  inner._runRequestHandler = async (context) => {
    const { request } = context;
    const first = permits.get(request);
    let postponed = false;
    try {
      if (first?.verdict !== "allowed") throw new Error(first?.message ?? "Not allowed by robots.txt");
      await runRequest.call(inner, context);
    } catch (error) {
      const permit = permits.get(request);
      await permit?.release(answerOf(context.response) ?? (send ? { status: 0 } : undefined));
      if (permit?.verdict === "disallowed")
        return inner.handleSkippedRequest({ url: request.url, reason: "robotsTxt" });
      if (permit?.verdict === "retry-later") {
        postponed = permit !== first && postponements.postpone(request, permit);
        // Crawlee is about to count a retry, but nothing has failed.
        if (postponed) request.retryCount--;
        else request.noRetry = true;
      }
      throw error;
    } finally {
      if (!postponed) postponements.forget(request);
      await permits.get(request)?.release(answerOf(context.response));
    }
  };

  inner.requestHandler = async (context) => {
    // Where Crawlee fetched the page, the host is free while the handler runs.
    if (context.response) await permits.get(context.request)?.release(answerOf(context.response));
    honourNofollow(context, client.agent);
    return requestHandler.call(inner, context);
  };

  if (send) {
    inner._requestFunction = ({ request, gotOptions, ...rest }) => {
      const url = postponements.nextUrl(request);
      // Headers and cookies were meant for the request's own origin.
      const isAway = new URL(url).origin !== new URL(request.url).origin;
      const headers = isAway ? {} : { ...request.headers, ...gotOptions.headers };
      if (!Object.keys(headers).some((name) => /^user-agent$/i.test(name)))
        headers["user-agent"] = client.userAgent;
      const beforeRedirect = [...(gotOptions.hooks?.beforeRedirect ?? [])];
      beforeRedirect.push(async (next, response) => {
        await permits.get(request)?.release(answerOf(response));
        if (!postponements.noteRedirect(request, next.url.href)) throw new Error("Too many redirects");
        // Only a GET can go on from the middle; any other request waits here.
        const permit = await client.acquire(next.url, request.method === "GET" ? BRIEFLY : undefined);
        permits.set(request, permit);
        if (permit.verdict === "allowed") return;
        if (request.method !== "GET") postponements.forget(request);
        throw new Error(`Redirect to ${next.url.href}: ${permit.message ?? permit.verdict}`);
      });
      const hooks = { ...gotOptions.hooks, beforeRedirect };
      const resumed = url === request.url ? request : { ...request, url, headers: {} };
      return send.call(inner, { ...rest, request: resumed, gotOptions: { ...gotOptions, headers, hooks } });
    };
  }
  return crawler;
}
