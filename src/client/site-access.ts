import { parseUrl } from "../base/url.js";
import type { Clock } from "../http/clock.js";
import { isWholeFile } from "../sitemap/source.js";
import type { Obstacle, SiteAccess } from "../sitemap/walker.js";
import type { CheckResult, FetchResult, RobotsClient } from "./types.js";

/** A site that is busy, or asks us to slow down, is asked this often for one file. */
const MAX_ATTEMPTS = 3;
const BUSY = /^status-50[234]$/;
/** A busy site is asked again only if that can be done this soon. */
const BRIEF_WAIT_MS = 10_000;
/** The longest wait for a host that has asked for a rest, as the rest of the walk waits too. */
const MAX_REST_MS = 600_000;

async function* noBody(): AsyncGenerator<Uint8Array> {}

function unreachable(message: string | undefined): Obstacle {
  return {
    kind: "obstacle",
    code: "robots-txt-unreachable",
    message: message ?? "robots.txt could not be read",
  };
}

function toVerdict({ verdict, message }: CheckResult): boolean | Obstacle {
  return verdict === "retry-later" ? unreachable(message) : verdict === "allowed";
}

/** What a sitemap walk needs of a client. This `fetch` ignores the purpose and reads no HTML. */
interface ClientParts extends Pick<RobotsClient, "check" | "robots" | "fetch"> {
  readonly checkCached: (url: string) => CheckResult | undefined;
}

export function siteAccessOf(
  { check, checkCached, robots, fetch: fetchFile }: ClientParts,
  { now, sleep }: Clock,
): SiteAccess {
  /** The hosts that have sent Retry-After. At any other, a long wait is for a Crawl-delay, and is no failure. */
  const resting = new Set<string | undefined>();

  async function fetchInTurn(url: string, signal: AbortSignal): Promise<FetchResult> {
    const { host } = parseUrl(url) ?? {};
    const result = await fetchFile(url, { signal, maxWaitMs: resting.has(host) ? MAX_REST_MS : Infinity });
    if (result.outcome === "fetched") resting.delete(host);
    else if (result.response?.headers.has("retry-after")) resting.add(host);
    return result;
  }

  const isSoon = (retryAt = Infinity): boolean => retryAt - now() <= BRIEF_WAIT_MS;

  return {
    async sitemapsOf(origin, signal, mayRetry) {
      if (mayRetry) {
        const { retryAt = Infinity } = await check(origin, { signal });
        if (isSoon(retryAt)) await sleep(retryAt - now(), signal);
      }
      const file = await robots(origin, { signal });
      return file
        ? { kind: "listed", urls: file.sitemaps }
        : unreachable((await check(origin, { signal })).message);
    },

    async open(address, signal) {
      for (let attempt = 1; ; attempt++) {
        const { outcome, reason, message, rule, url, response, retryAt } = await fetchInTurn(address, signal);
        if (outcome === "fetched" && isWholeFile(response.status))
          return { kind: "file", url, body: response.body ?? noBody() };
        await response?.body?.cancel().catch(() => {});
        const mayPass = reason === "status-429" || (BUSY.test(reason) && isSoon(retryAt));
        if (mayPass && attempt < MAX_ATTEMPTS) continue;
        if (reason === "unreachable") return unreachable(message);
        if (outcome === "disallowed")
          return {
            kind: "obstacle",
            code: "disallowed",
            message: `robots.txt disallows this sitemap${rule ? `, on line ${rule.line}` : ""}`,
          };
        return {
          kind: "obstacle",
          code: "fetch-failed",
          message: `it could not be fetched: ${reason === "wait-too-long" ? "the host has asked for a long rest" : (message ?? reason.replace("-", " "))}`,
        };
      }
    },

    isAllowed(url, signal) {
      const known = checkCached(url);
      return known ? toVerdict(known) : check(url, { signal }).then(toVerdict);
    },
  };
}
