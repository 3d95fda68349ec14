// Crawlee's plain HTTP requests, steered through got's own options and hooks.

import type { Visit } from "../visit.js";
import { type Context, type GotOptions, type GotRequest, headersOf } from "./internals.js";

const SIGNATURE_HEADER = /^signature/;

/** Waits for the first request's turn, and returns the options with which each redirect waits for its own. */
async function steered(
  visit: Visit,
  { request, proxyInfo }: Context,
  url: string,
  options: GotOptions,
): Promise<GotOptions> {
  const chosenProxy = options.proxyUrl ?? proxyInfo?.url;
  const method = options.method?.toUpperCase() ?? request.method;
  let current = await visit.enter({ url, method, proxy: chosenProxy });
  const own = new Set(
    Object.keys({ ...request.headers, ...options.headers }).map((name) => name.toLowerCase()),
  );

  // This runs after Crawlee has made up a browser's headers, which come in any case.
  const beforeRequest = ({ headers }: GotRequest): void => {
    for (const [name, value] of Object.entries(current.headers)) {
      const spellings = Object.keys(headers).filter((other) => other.toLowerCase() === name);
      if (own.has(name) && spellings.length > 0 && !SIGNATURE_HEADER.test(name)) continue;
      for (const spelling of spellings) delete headers[spelling];
      headers[name] = value;
    }
  };
  return {
    ...options,
    url,
    proxyUrl: current.proxy,
    dnsLookup: current.lookup,
    hooks: {
      ...options.hooks,
      beforeRequest: [...(options.hooks?.beforeRequest ?? []), beforeRequest],
      beforeRedirect: [
        ...(options.hooks?.beforeRedirect ?? []),
        async (next, response) => {
          await visit.leave(response);
          current = await visit.enter({ url: next.url.href, method: next.method, proxy: chosenProxy });
          next.context.proxyUrl = current.proxy;
          next.dnsLookup = current.lookup;
        },
      ],
    },
  };
}

/** For a page of an HTTP crawler. `url` is the request's own, or the redirect at which it had to wait. */
export async function steerNavigation(
  visit: Visit,
  context: Context,
  url: string,
  options: GotOptions,
): Promise<void> {
  const { request } = context;
  const target = url === request.url ? String(options.url ?? url) : url;
  if (new URL(url).origin !== new URL(request.url).origin) {
    // Headers and cookies were meant for the request's own origin. Crawlee adds them after this hook.
    const names = Object.keys({ ...request.headers, ...options.headers, cookie: "" });
    const secrets = new Set(names.map((name) => name.toLowerCase()));
    const dropSecrets = ({ headers }: GotRequest): void => {
      for (const name of Object.keys(headers)) if (secrets.has(name.toLowerCase())) delete headers[name];
      secrets.clear();
    };
    options.hooks = {
      ...options.hooks,
      beforeRequest: [dropSecrets, ...(options.hooks?.beforeRequest ?? [])],
    };
  }
  Object.assign(options, await steered(visit, context, withQuery(target, options), options), {
    searchParams: undefined,
  });
}

/** The URL that is checked must be the one that is sent, so the query is put in here and not by Crawlee. */
function withQuery(address: string | URL, { searchParams }: GotOptions): string {
  const url = new URL(address);
  if (searchParams === undefined) return url.href;
  const isRecord = typeof searchParams === "object" && !(searchParams instanceof URLSearchParams);
  const pairs = isRecord
    ? Object.entries(searchParams).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, String(value ?? "")]],
      )
    : searchParams;
  url.search = String(new URLSearchParams(pairs as string));
  return url.href;
}

/** Makes `sendRequest` wait for its turn, and throw a `RobotsPolicyError` for what the site refuses. */
export function steerSendRequest(context: Context, visitFor: (url: string) => Promise<Visit>): void {
  const { sendRequest, request } = context;
  context.sendRequest = async (options = {}) => {
    const url = withQuery(options.url ?? request.url, options);
    const visit = await visitFor(url);
    try {
      const response = await sendRequest({
        ...(await steered(visit, context, url, options)),
        searchParams: undefined,
      });
      await visit.leave(response);
      if (response.statusCode < 300) visit.decide(headersOf(response), response.rawBody);
      return response;
    } catch (error) {
      await visit.leave((error as { response?: { status: number } }).response ?? { status: 0 });
      // got wraps what a hook throws.
      throw visit.refusal ?? error;
    }
  };
}
