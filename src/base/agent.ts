import { throwMistake } from "./errors.js";

/** Whose groups a crawler takes. An entry of the `crawlers` table fits. */
export interface AgentProfile {
  readonly token: string;
  /** The names whose groups it takes, in order, when none has its own. */
  readonly fallbacks?: readonly string[] | undefined;
  /** Whether the `*` group applies. @default true */
  readonly wildcardGroup?: boolean | undefined;
}

/** A product token, a whole User-Agent header, a fallback chain of either (most specific first), or a profile. */
export type Agent = string | readonly string[] | AgentProfile;

const BROWSER_STYLE = /^(?:mozilla|opera|chrome)(?![\w.-])/i;
const BROWSER_WORD =
  /^(?:mozilla|(?:apple)?webkit|khtml|gecko|\w*chrom\w+|safari|firefox|version|mobile|edg\w{0,3}|opera|op\w|\w\wios|msie|trident|vivaldi|ubuntu|gsa|\w*browser|cubot.*)$/i;
const CRAWLER_WORD = /bot|spider|crawl|slurp/i;
// The first choice passes over contact addresses, which often hold the word "bot" too.
const WORD = /(?:\+|https?:|[\w.-]+@)[^\s;)]*|(compatible[;,] *)?([\w.-]+)(\/[^\s;()]*)?/gi;
/** Real headers are far shorter. */
const MAX_HEADER_LENGTH = 1024;

/** The crawler's name in a User-Agent header, and the `/version` after it if there is one. */
function findProduct(userAgent: string): [name?: string, version?: string] {
  const header = userAgent.trim().slice(0, MAX_HEADER_LENGTH);
  let best: [name?: string, version?: string] = [];
  let bestScore = 0;
  for (const { 1: compatible, 2: name, 3: version, index } of header.matchAll(WORD)) {
    if (!BROWSER_STYLE.test(header)) return index ? [] : [name, version];
    if (!name || BROWSER_WORD.test(name)) continue;
    // The first comment describes the platform, where a version is no sign of a product.
    const isProduct = version && (compatible || index > header.indexOf(")"));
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
  if (typeof userAgent !== "string") throwMistake("invalid-agent", "The agent", "a string", userAgent);
  return findProduct(userAgent)[0];
}

/** The lower-case name that an agent goes by; `*` when it has none of its own. */
export function agentName(agent: string, keepsNamedVersion?: boolean): string {
  if (/^(?!mozilla|opera|chrome)[\w.-]+$/i.test(agent)) return agent.toLowerCase();
  if (!agent.trim()) throwMistake("invalid-agent", "The agent", "a name", agent);
  const [name = "*", version = ""] = findProduct(agent);
  return (keepsNamedVersion && /^\/(?!v?\d)./i.test(version) ? name + version : name).toLowerCase();
}

export function isProfile(agent: Agent): agent is AgentProfile {
  return typeof (agent as AgentProfile | undefined)?.token === "string";
}

/** An agent as a chain of one or more strings. */
export function agentChain(agent: Agent): readonly string[] {
  if (typeof agent === "string") return [agent];
  const chain = isProfile(agent) ? [agent.token].concat(agent.fallbacks ?? []) : agent;
  if (Array.isArray(chain) && chain.length > 0 && chain.every((name) => typeof name === "string"))
    return chain;
  return throwMistake("invalid-agent", "The agent", "a name, a list of names or a profile", agent);
}
