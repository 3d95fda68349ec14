import { invalidArgument } from "../../base/errors.js";
import { RefusedAddress } from "../../http/address-guard.js";
import { discardBody } from "../../http/body.js";
import { describeError } from "../../http/cause.js";
import { fromFetchResponse } from "../../http/fetch-transport.js";
import type { Network, Platform } from "../../http/network.js";
import {
  followRedirects,
  type Hop,
  hasLeftOrigin,
  locationOf,
  type RedirectChain,
  requestUrl,
  startChain,
} from "../../http/redirects.js";
import type { Purpose } from "../../usage/statements.js";
import { type Admission, type Admit, type Clearance, type Lease, retryLater } from "../admission.js";
import { headersFor, type Identity } from "../identity.js";
import { asRefusal, refusalError, unusableUrl, usageRefusal } from "../refusals.js";
import type { CheckResult } from "../types.js";
import { withHistory } from "./body.js";
import { FetchCall, REDIRECT_STATUSES } from "./fetch-call.js";
import type { InterruptedChains } from "./interrupted-chains.js";
import { hasHtml, readPage } from "./read-page.js";

/** Fetch §4.4, step 7. */
const MAX_FETCH_REDIRECTS = 20;
/** A body of this size has as good as arrived with its headers. */
const SMALL_BODY_BYTES = 16_384;

type AnyFetch = (input: unknown, init?: RequestInit) => Promise<Response>;

interface Wrapper {
  readonly agent: readonly string[];
  readonly purpose: Purpose | undefined;
  readonly identity: Identity;
  readonly network: Network;
  readonly admit: Admit;
  readonly chains: InterruptedChains;
  readonly now: () => number;
  readonly whenRead: Platform["whenRead"];
}

/** Reads the metas from a copy, so that the caller gets the very response that `fetch` made. */
async function findRefusal(
  { agent, purpose }: Wrapper,
  response: Response,
  clearance: Clearance,
  signal: AbortSignal | undefined,
): Promise<CheckResult | undefined> {
  if (!hasHtml(response)) return usageRefusal(clearance.decide({ headers: response.headers }), purpose);
  const copy = fromFetchResponse(response.clone(), signal);
  try {
    return usageRefusal((await readPage(copy, clearance, agent, purpose)).decision, purpose);
  } finally {
    copy.close();
  }
}

/** Holds the turn while the body is being read. A body that the caller does not start on at once holds nothing. */
async function releaseAfterBody({ whenRead }: Wrapper, response: Response, lease: Lease): Promise<void> {
  const isSmall = Number(response.headers.get("content-length") ?? Number.NaN) <= SMALL_BODY_BYTES;
  const body = response.ok && !isSmall && response.body;
  if (!body || !whenRead) return void (await lease.release(response));
  lease.note(response);
  const timer = setTimeout(() => body.locked || lease.release(), 0);
  whenRead(body, () => {
    clearTimeout(timer);
    void lease.release();
  });
}

async function send(
  wrapper: Wrapper,
  fetch: AnyFetch,
  call: FetchCall,
  { url, visited }: RedirectChain,
  { clearance, lease }: Admission,
): Promise<Response> {
  let response: Response | undefined;
  let proxyInit: object | undefined;
  try {
    proxyInit = await wrapper.network.prepareFetch(url, call.signal);
    const headers = await headersFor(wrapper.identity, call.method, url, call.headers);
    response = await fetch(...call.argumentsFor(url, visited.length === 0, headers, proxyInit));
    if (proxyInit && response.status === 407) throw new Error("status 407", { cause: "proxy" });
    const refusal =
      wrapper.purpose && response.ok && (await findRefusal(wrapper, response, clearance, call.signal));
    if (refusal) throw refusalError(url.href, refusal);
    // Status 0 is a redirect that a browser hides, which is no failure of the host's.
    await (response.status === 0 ? lease.release() : releaseAfterBody(wrapper, response, lease));
    return response;
  } catch (error) {
    discardBody(response);
    const refused = error instanceof RefusedAddress;
    const isOurs = refused || call.signal?.aborted;
    const { waitMs, failingSince } = await lease.release(response ?? (isOurs ? undefined : { status: 0 }));
    // A failure on the way has a `cause`, which a mistake in the caller's arguments has not.
    if (proxyInit && !isOurs && (error as Error | undefined)?.cause) {
      const message = `the request through the proxy failed: ${describeError(error)}`;
      throw refusalError(url.href, retryLater("unreachable", message, wrapper.now() + waitMs, failingSince));
    }
    throw asRefusal(url.href, error);
  }
}

async function politeFetch(
  wrapper: Wrapper,
  fetch: AnyFetch,
  input: unknown,
  init: RequestInit | undefined,
): Promise<Response> {
  const { admit, chains } = wrapper;
  const call = new FetchCall(input, init);
  const first = requestUrl(call.url);
  if (!first) {
    // These are read without a request. What is no URL at all is a TypeError, as in `fetch`.
    if (/^(?:data|blob):$/.test(new URL(call.url).protocol)) return fetch(input, init);
    throw refusalError(call.url, unusableUrl(call.url));
  }
  const mayResume = call.method === "GET" && call.redirect === "follow";
  const chain = mayResume ? chains.resumeOrStart(first) : startChain(first);

  const end = await followRedirects(chain, MAX_FETCH_REDIRECTS, async (url): Promise<Hop<Response>> => {
    call.signal?.throwIfAborted();
    if (hasLeftOrigin(chain)) call.leaveOrigin();
    const entry = await admit(url, { signal: call.signal });
    if (entry.kind === "refused") {
      if (mayResume) chains.interrupt(chain, entry.result);
      throw refusalError(url.href, entry.result);
    }
    const response = await send(wrapper, fetch, call, chain, entry);
    const { status, headers } = response;
    if (call.redirect === "manual" || !(status === 0 || REDIRECT_STATUSES.includes(status)))
      return { kind: "done", result: response };
    const location = locationOf({ status, headers, fields: headers });
    if (call.redirect === "follow" && status !== 0 && location === undefined)
      return { kind: "done", result: response };
    discardBody(response);
    if (call.redirect === "error") throw new TypeError("fetch failed: unexpected redirect");
    if (location === undefined)
      throw new TypeError(
        "fetch failed: the browser hides where this redirect leads, so its target cannot be checked",
      );
    await call.redirected(status);
    return { kind: "redirect", location };
  });
  if (end.kind === "done")
    return chain.visited.length > 0 ? withHistory(end.result, chain.url.href, true) : end.result;
  throw new TypeError(
    `fetch failed: ${end.kind === "too-many" ? "too many redirects" : "a redirect to something other than an HTTP(S) URL"}`,
  );
}

export function wrapFetch<Type>(fetch: Type, wrapper: Wrapper): Type {
  if (typeof fetch !== "function") invalidArgument("fetch", "a function", fetch);
  return ((input: unknown, init?: RequestInit) =>
    politeFetch(wrapper, fetch as AnyFetch, input, init)) as Type;
}
