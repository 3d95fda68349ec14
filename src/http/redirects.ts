import { headerValue } from "../base/headers.js";
import { parseUrl } from "../base/url.js";
import type { HttpResponse } from "./types.js";

/** RFC 9309 §2.3.1.2 asks for five at least. */
export const MAX_REDIRECTS = 10;

/** The URL as it would be requested, with no fragment or credentials; `undefined` unless it is HTTP(S). */
export function requestUrl(address: string | URL, base?: URL): URL | undefined {
  const url = parseUrl(address, base?.href);
  if (!url || url.protocol === "ftp:") return undefined;
  if (url.username || url.password) url.username = url.password = "";
  if (url.href.includes("#")) url.hash = "";
  return url;
}

/** A redirect's Location. */
export function locationOf({
  status,
  headers,
  fields,
}: Pick<HttpResponse, "status" | "headers" | "fields">): string | undefined {
  if (status < 300 || status >= 400 || status === 304 || headers.get("location") === null) return undefined;
  const value = headerValue(fields, "location");
  // A server and its proxy may each add the header, and `fetch` joins the two. Of separate lines, the first counts.
  const [first = "", ...others] = typeof value === "string" ? value.split(", ") : value;
  const location = typeof value === "string" && others.some((other) => other !== first) ? value : first;
  // Header values arrive one byte a character, so raw UTF-8 is escaped byte by byte.
  return location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Where a request has been, and where it goes next. */
export interface RedirectChain {
  readonly visited: URL[];
  url: URL;
}

export function startChain(url: URL): RedirectChain {
  return { visited: [], url };
}

export function hasLeftOrigin({ visited, url }: RedirectChain): boolean {
  return visited.some(({ origin }) => origin !== url.origin);
}

export type Hop<Result> =
  | { readonly kind: "redirect"; readonly location: string }
  | { readonly kind: "done"; readonly result: Result };

export type ChainEnd<Result> =
  | { readonly kind: "done"; readonly result: Result }
  | { readonly kind: "too-many" | "invalid-url"; readonly location: string };

/** Calls `request` for the chain's URL, and again after each redirect. */
export async function followRedirects<Result>(
  chain: RedirectChain,
  maxRedirects: number,
  request: (url: URL) => Promise<Hop<Result>>,
): Promise<ChainEnd<Result>> {
  for (;;) {
    const hop = await request(chain.url);
    if (hop.kind === "done") return hop;
    const target = requestUrl(hop.location, chain.url);
    if (!target) return { kind: "invalid-url", location: hop.location };
    if (chain.visited.length >= maxRedirects) return { kind: "too-many", location: target.href };
    chain.visited.push(chain.url);
    chain.url = target;
  }
}
