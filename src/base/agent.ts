import { throwMistake } from "./errors.js";

/** Whose groups a crawler takes. An entry of the `crawlers` table fits. */
export interface AgentProfile {
  readonly token: string;
  /** The names whose groups it takes, in order, when none has its own. */
  readonly fallbacks?: readonly string[] | undefined;
  /** Whether the `*` group applies. @default true */
  readonly wildcardGroup?: boolean | undefined;
  /** It fetches `/` even if that is disallowed, but then neither indexes it nor follows its links. */
  readonly alwaysReadsHomePage?: boolean | undefined;
}

/** A product token, a whole User-Agent header, a fallback chain of either (most specific first), or a profile. */
export type Agent = string | readonly string[] | AgentProfile;

const BROWSER_STYLE = /^(?:mozilla|opera|chrome)(?![\w.-])/i;
const BROWSER_WORD =
  /^(?:mozilla|(?:apple)?webkit|khtml|like|gecko|(?:headless)?chrom(?:e|ium)|safari|firefox|version|mobile|edg(?:e|a|ios)?|opera|op[rtx]|presto|\w\wios|msie|trident|vivaldi|brave|ubuntu|gsa|cubot.*|[\d.-]+)$/i;
/** These alone name nobody: in `Seekport Crawler`, the name is the word before. */
const GENERIC_WORD = /^(?:(?:ro)?bot|(?:web)?crawler|spider)$/i;
/** A comment that describes the device, or Opera's edition. */
const PLATFORM = /windows|linux|x11|mac|iphone|ipad|android|mobi|opera|edition/i;
/** Contact addresses are passed over, since they often hold the word "bot" too. */
const PART = /(?:https?:|\+www|[\w.-]+@)[^\s;)]*|([(),;])|([\w.-]+)(\/[^\s;()+]*)?/gi;
/** Real headers are far shorter. */
const MAX_HEADER_LENGTH = 1024;

type Product = [name?: string, version?: string];

/** The crawler's name in a User-Agent header, and the `/version` after it if there is one. */
function findProduct(userAgent: string): Product {
  const header = userAgent.trim().slice(0, MAX_HEADER_LENGTH);
  let best: Product = [];
  let bestScore = 0;
  let isBrowserStyle = false;
  let isCompatible = false;
  let inPlatform = false;
  /** The first word of a name that may go on. */
  let opening: string | undefined;
  for (const { 1: mark, 2: name, 3: version, index } of header.matchAll(PART)) {
    // RFC 9110 §10.1.5: the first product is the most significant, unless it only poses as a browser.
    isBrowserStyle ||= BROWSER_STYLE.test(name ?? "");
    if (name && !isBrowserStyle) return [name, version];
    if (mark === "(" || mark === ")")
      inPlatform = mark === "(" && PLATFORM.test(header.slice(index).split(")", 1)[0] as string);
    if (!name || /^compatible$/i.test(name)) {
      isCompatible ||= name !== undefined;
      opening = undefined;
      continue;
    }
    const isGeneric = GENERIC_WORD.test(name);
    const isBrowser = BROWSER_WORD.test(name) || (!isCompatible && /browser$/i.test(name));
    // The surer the signs of a crawler, the higher the score. In the platform, a version is no such sign.
    const score = isGeneric
      ? 2
      : (/bot|spider|crawl|slurp/i.test(name) ? 5 : 0) +
        (isCompatible ? 3 : 0) +
        (inPlatform ? 0 : version ? 3 : 1);
    if (!isBrowser && score > bestScore && (opening || !isGeneric))
      [best, bestScore] = [isGeneric ? [opening] : [name, version], score];
    opening = isBrowser || version ? undefined : (opening ?? name);
    isCompatible = false;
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
