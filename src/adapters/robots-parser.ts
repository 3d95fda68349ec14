import { type Agent, parseRobotsTxt } from "../entries/index.js";

/** What the `robots-parser` package returns. The agent defaults to `*`. */
export interface Robot {
  /** `undefined` for a URL that this file does not govern. */
  isAllowed(url: string, ua?: string): boolean | undefined;
  /** The opposite of `isAllowed`, and so `true` for a URL that this file does not govern. */
  isDisallowed(url: string, ua?: string): boolean;
  /** Whether the agent's own group disallows the URL; `*` does not stand in. `undefined` as for `isAllowed`. */
  isExplicitlyDisallowed(url: string, ua: string): boolean | undefined;
  /** -1 if no rule matches. */
  getMatchingLineNumber(url: string, ua?: string): number;
  getCrawlDelay(ua?: string): number | undefined;
  getSitemaps(): string[];
  getPreferredHost(): string | null;
}

/** In that package a relative URL is governed by a file whose own address is relative, and by no other. */
const RELATIVE_BASE = "http://relative.invalid/";

function siteOf(url: URL | null): string | undefined {
  return url ? `${url.protocol}//${url.host}` : undefined;
}

/**
 * The API of the `robots-parser` package, on this library's matcher.
 * @example robotsParser("https://example.com/robots.txt", "User-agent: *\nDisallow: /a").isAllowed("https://example.com/a") // false
 */
export function robotsParser(url: string, contents?: string | null): Robot {
  const robots = parseRobotsTxt(contents || "");
  const site = siteOf(URL.parse(url, RELATIVE_BASE));
  const agent = (ua?: string): string => ua?.trim() || "*";
  const valuesOf = (key: string): string[] =>
    robots.records.flatMap((record) => (record.key === key && record.value) || []);

  function explain(address: string, asker: Agent): ReturnType<typeof robots.explain> | undefined {
    const target = URL.parse(address, RELATIVE_BASE);
    return target && siteOf(target) === site ? robots.explain(target.href, asker) : undefined;
  }

  return {
    isAllowed: (address, ua) => explain(address, agent(ua))?.allowed,
    isDisallowed: (address, ua) => !explain(address, agent(ua))?.allowed,
    isExplicitlyDisallowed(address, ua) {
      const token = agent(ua);
      const found = explain(address, { token, wildcardGroup: token === "*" });
      return found && !found.allowed;
    },
    getMatchingLineNumber: (address, ua) => explain(address, agent(ua))?.rule?.line ?? -1,
    getCrawlDelay: (ua) => robots.forAgent(agent(ua)).crawlDelay,
    getSitemaps: () => valuesOf("sitemap"),
    getPreferredHost: () => valuesOf("host").at(-1)?.toLowerCase() ?? null,
  };
}
