import type { Permit, RobotsClient } from "../client/types.js";
import { refuse } from "../errors.js";
import { integerOption } from "../options.js";
import { answerOf, type CrawleeRequest, type CrawlerInternals } from "./internals.js";
import { honourNofollow } from "./links.js";
import { Postponements } from "./postponements.js";

export interface CrawleeOptions {
  /** A request whose robots.txt stays unreachable this long goes to `failedRequestHandler`. @default 600000 */
  giveUpAfterMs?: number;
}

/** Crawlee's lock on a request lasts a minute. */
const LONGEST_HOLD_MS = 30_000;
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
    refuse("invalid-argument", "crawler", "a Crawlee 3 crawler", crawler);
  if (typeof client?.acquire !== "function")
    refuse("invalid-argument", "client", "what createRobotsClient returned", client);
  const postponements = new Postponements(
    integerOption("giveUpAfterMs", options.giveUpAfterMs ?? 600_000, 0),
  );
  const permits = new WeakMap<CrawleeRequest, Permit>();
  const {
    _fetchNextRequest: fetchNext,
    _runRequestHandler: runRequest,
    _requestFunction: send,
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
      const permit = await client.acquire(request.url);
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

  inner._runRequestHandler = async (context) => {
    const { request } = context;
    const first = permits.get(request);
    try {
      if (first?.verdict !== "allowed") throw new Error(first?.message ?? "robots.txt has changed");
      await runRequest.call(inner, context);
      postponements.forget(request);
    } catch (error) {
      const permit = permits.get(request);
      await permit?.release(answerOf(context.response) ?? (send ? { status: 0 } : undefined));
      if (permit !== first && permit?.verdict === "disallowed")
        return inner.handleSkippedRequest({ url: request.url, reason: "robotsTxt" });
      if (permit?.verdict !== "retry-later") postponements.forget(request);
      // Crawlee is about to count a retry, but nothing has failed.
      else if (permit !== first && postponements.postpone(request, permit)) request.retryCount--;
      else request.noRetry = true;
      throw error;
    } finally {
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
    inner._requestFunction = ({ gotOptions, ...rest }) => {
      const { request } = rest;
      const named = Object.keys({ ...request.headers, ...gotOptions.headers }).some((name) =>
        /^user-agent$/i.test(name),
      );
      const beforeRedirect = [...(gotOptions.hooks?.beforeRedirect ?? [])];
      beforeRedirect.push(async ({ url }, response) => {
        await permits.get(request)?.release(answerOf(response));
        const permit = await client.acquire(url);
        permits.set(request, permit);
        if (permit.verdict !== "allowed")
          throw new Error(`Redirect to ${url.href}: ${permit.message ?? permit.verdict}`);
      });
      const headers = named ? gotOptions.headers : { ...gotOptions.headers, "user-agent": client.userAgent };
      return send.call(inner, {
        ...rest,
        gotOptions: { ...gotOptions, headers, hooks: { ...gotOptions.hooks, beforeRedirect } },
      });
    };
  }
  return crawler;
}
