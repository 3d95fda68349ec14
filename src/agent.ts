import { refuse } from "./errors.js";

/** A product token, a whole User-Agent header, or a fallback chain of either, most specific first. */
export type Agent = string | readonly string[];

const BROWSER_STYLE = /^(?:mozilla|opera|chrome)(?![\w.-])/i;
const BROWSER_WORD =
  /^(?:mozilla|(?:apple)?webkit|khtml|gecko|\w*chrom(?:e|ium)|safari|firefox|version|mobile|edg(?:e|a|ios)?|op(?:era|[rtx])|presto|(?:cr|fx)ios|msie|trident|konqueror|vivaldi|ubuntu|gsa|\w*browser|cubot.*)$/i;
const CRAWLER_WORD = /bot|spider|crawl|slurp/i;
const WORD = /(compatible[;,] *)?([\w.-]+)(\/[^\s;()]*)?/gi;

/** The crawler's name in a User-Agent header, and the `/version` after it if there is one. */
export function findProduct(userAgent: string): [name?: string, version?: string] {
  const header = userAgent.trim();
  if (!BROWSER_STYLE.test(header)) {
    const leading = /^([\w.-]+)(\/[^\s;()]*)?/.exec(header);
    return [leading?.[1], leading?.[2]];
  }
  // Contact addresses often hold the word "bot" too.
  const words = header
    .slice(0, 2048)
    .replace(/[^\s;(),]+/g, (word) => (/:\/\/|@|^\+|^www\./.test(word) ? "" : word));
  const platformEnd = words.indexOf(")");
  let best: [name?: string, version?: string] = [];
  let bestScore = 0;
  for (const { 1: compatible, 2: name = "", 3: version, index } of words.matchAll(WORD)) {
    if (BROWSER_WORD.test(name)) continue;
    const isProduct = version && (compatible || index > platformEnd);
    const score = (CRAWLER_WORD.test(name) ? 4 : 0) + (compatible ? 3 : 0) + (isProduct ? 2 : 0);
    if (score > bestScore) [best, bestScore] = [[name, version], score];
  }
  return best;
}

/**
 * The crawler's name in a User-Agent header, or `undefined` for a plain browser.
 * @example productToken("Mozilla/5.0 (compatible; bingbot/2.0)") // "bingbot"
 */
export function productToken(userAgent: string): string | undefined {
  if (typeof userAgent !== "string") refuse("invalid-agent", "The agent", "a string", userAgent);
  return findProduct(userAgent)[0];
}

/** The lower-case name that an agent goes by; `*` when it has none of its own. */
export function agentName(agent: string, keepsNamedVersion?: boolean): string {
  if (/^(?!mozilla|opera|chrome)[\w.-]+$/i.test(agent)) return agent.toLowerCase();
  if (!agent.trim()) refuse("invalid-agent", "The agent", "a name", agent);
  const [name = "*", version = ""] = findProduct(agent);
  return (keepsNamedVersion && /^\/(?!v?\d)./i.test(version) ? name + version : name).toLowerCase();
}

/** An agent as a chain of one or more strings. */
export function agentChain(agent: Agent): readonly string[] {
  if (typeof agent === "string") return [agent];
  if (Array.isArray(agent) && agent.length > 0 && agent.every((name) => typeof name === "string"))
    return agent;
  return refuse("invalid-agent", "The agent", "a name or a list of names", agent);
}
