import { parseUrl } from "../base/url.js";
import { orAbort } from "../net/abort.js";
import { type Outgoing, type Reply, runtimeFetch, sendWithFetch } from "../net/reply.js";
import { AddressGuard, resolveAll } from "./address-guard.js";
import type { ClientOptions, Validators } from "./types.js";

/** Sends one GET, if the guard lets it. Throws `RefusedAddress` if not. */
export type Send = (url: URL, outgoing: Outgoing) => Promise<Reply>;
export type Lookup = (name: string) => Promise<readonly string[]>;

/** RFC 9309 §2.3.1.2 asks for five at least. */
export const MAX_REDIRECTS = 10;

/** With a `fetch` that we do not control, a name can only be checked before the request. */
export function fetchSender(
  { fetch: given, resolver, allowPrivate }: ClientOptions,
  systemLookup?: Lookup,
): Send {
  const guard = new AddressGuard(allowPrivate);
  const fetch = given ?? runtimeFetch;
  const lookup: Lookup | undefined = resolver ? (name) => resolveAll(resolver, name) : systemLookup;
  return async (url, outgoing) => {
    if (guard.checkHost(url) && lookup)
      guard.checkAddresses(url, await orAbort(lookup(url.hostname), outgoing.signal));
    return sendWithFetch(fetch, url.href, outgoing);
  };
}

/** The URL as it would be requested, with no fragment or credentials; `undefined` unless it is HTTP(S). */
export function requestUrl(address: string | URL, base?: URL): URL | undefined {
  const url = parseUrl(address, base?.href);
  if (!url || url.protocol === "ftp:") return undefined;
  if (url.username || url.password) url.username = url.password = "";
  if (url.href.includes("#")) url.hash = "";
  return url;
}

/** A redirect's Location. Header values arrive one byte a character, so raw UTF-8 is escaped byte by byte. */
export function locationOf({ status, headers }: Reply): string | undefined {
  const location = status >= 300 && status < 400 && status !== 304 ? headers.get("location") : null;
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function validatorsOf({ headers }: Reply): { etag?: string; lastModified?: string } {
  return { etag: headers.get("etag") ?? undefined, lastModified: headers.get("last-modified") ?? undefined };
}

export function withValidators(headers: Headers, validators: Validators | undefined): Headers {
  const conditional = new Headers(headers);
  if (validators?.etag) conditional.set("if-none-match", validators.etag);
  if (validators?.lastModified) conditional.set("if-modified-since", validators.lastModified);
  return conditional;
}
