import type { Obstacle, SiteAccess } from "../sitemap/walker.js";
import type { CheckResult, RobotsClient } from "./types.js";

/** A site that only asks us to slow down is asked this often for one file. */
const MAX_ATTEMPTS = 3;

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

export function siteAccessOf({ check, checkCached, robots, fetch: fetchFile }: ClientParts): SiteAccess {
  return {
    async sitemapsOf(origin, signal) {
      const file = await robots(origin, { signal });
      return file
        ? { kind: "listed", urls: file.sitemaps }
        : unreachable((await check(origin, { signal })).message);
    },

    async open(address, signal) {
      for (let attempt = 1; ; attempt++) {
        const { outcome, reason, message, rule, url, response } = await fetchFile(address, {
          signal,
          maxWaitMs: Infinity,
        });
        if (outcome === "fetched") return { kind: "file", url, body: response.body ?? noBody() };
        await response?.body?.cancel().catch(() => {});
        if (reason === "status-429" && attempt < MAX_ATTEMPTS) continue;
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
          message: `it could not be fetched: ${message ?? reason.replace("-", " ")}`,
        };
      }
    },

    isAllowed(url, signal) {
      const known = checkCached(url);
      return known ? toVerdict(known) : check(url, { signal }).then(toVerdict);
    },
  };
}
