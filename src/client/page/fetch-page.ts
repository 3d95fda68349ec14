import { Deadline } from "../../http/abort.js";
import { RefusedAddress } from "../../http/address-guard.js";
import { describeError } from "../../http/cause.js";
import { conditionalHeaders, validatorsOf } from "../../http/freshness.js";
import {
  followRedirects,
  type Hop,
  hasLeftOrigin,
  locationOf,
  MAX_REDIRECTS,
  type RedirectChain,
} from "../../http/redirects.js";
import { hasBody, isTemporary } from "../../http/status.js";
import type { HttpResponse, Transport } from "../../http/types.js";
import type { Purpose } from "../../usage/statements.js";
import type { Admission, Admit, Outlook } from "../admission.js";
import { readHeaders } from "../identity.js";
import { notFetched, unusableUrl, usageRefusal } from "../refusals.js";
import type { FetchOptions, FetchResult, Retry } from "../types.js";
import { streamBody, toResponse } from "./body.js";
import type { InterruptedChains } from "./interrupted-chains.js";
import { MAX_HTML_BYTES, type Page, type PageSettings, readPage } from "./read-page.js";

/** Any other header of the caller's may be a secret, so it never follows a redirect to another origin. */
const HARMLESS_HEADER = /^(?:user-agent|from|accept(?:-language|-encoding)?)$/;

interface Fetcher extends PageSettings {
  readonly purpose: Purpose | undefined;
  readonly readsHtml: boolean;
  readonly admit: Admit;
  readonly transport: Transport;
  readonly chains: InterruptedChains;
}

function outcomeOf(status: number): FetchResult["outcome"] {
  if (isTemporary(status)) return "retry-later";
  if (status < 300) return "fetched";
  if (status === 304) return "not-modified";
  return status === 404 || status === 410 ? "gone" : "failed";
}

/** The host's record is forgotten soon after its pause, so robots.txt may know of an earlier failure. */
function retryOf({ clearance }: Admission, { waitMs, failingSince }: Outlook, now: number): Retry {
  return {
    retryAt: now + waitMs,
    failingSince: Math.min(failingSince ?? now, clearance.failingSince ?? Number.POSITIVE_INFINITY),
  };
}

async function readResult(
  { agent, purpose, readsHtml, now }: Fetcher,
  received: HttpResponse,
  chain: RedirectChain,
  admission: Admission,
  deadline: Deadline,
): Promise<FetchResult> {
  const { clearance, lease } = admission;
  const { status } = received;
  const url = chain.url.href;
  const outcome = outcomeOf(status);
  let page: Page | undefined;
  if (outcome === "fetched") {
    page = readsHtml
      ? await readPage(received, clearance, agent, purpose)
      : { decision: clearance.decide({ headers: received.fields }) };
  }
  const refusal = page && usageRefusal(page.decision, purpose);
  const head = page?.head;
  const streams = !refusal && hasBody(status) && (!head || head.length > MAX_HTML_BYTES);
  if (!streams) {
    deadline.clear();
    received.close();
  }
  const recorded = streams ? lease.report(received) : lease.release(received);
  const body = streams ? streamBody(received, head, lease, deadline) : (head ?? null);
  const outlook = await recorded;
  if (refusal) return notFetched(url, refusal);
  const response = toResponse(received, chain, body);
  const result = { reason: `status-${status}`, url, response } as const;
  if (outcome === "retry-later") return { outcome, ...result, ...retryOf(admission, outlook, now()) };
  if (outcome !== "fetched") return { outcome, ...result };
  const { decision } = page as Page;
  return {
    outcome,
    ...result,
    response: response as Response,
    decision,
    validators: validatorsOf(received.headers),
  };
}

/** Sends one request in its turn. */
async function request(
  fetcher: Fetcher,
  chain: RedirectChain,
  admission: Admission,
  headers: Record<string, string>,
  { signal, proxy }: FetchOptions,
): Promise<Hop<FetchResult>> {
  const { lease } = admission;
  const url = chain.url.href;
  const deadline = new Deadline(fetcher.timeoutMs, signal);
  let received: HttpResponse | undefined;
  try {
    received = await fetcher.transport(chain.url, { headers, cancellation: deadline, proxy });
    const location = locationOf(received);
    if (location === undefined && received.status !== 0)
      return { kind: "done", result: await readResult(fetcher, received, chain, admission, deadline) };
    deadline.clear();
    received.close();
    await lease.release(location === undefined ? undefined : received);
    if (location !== undefined) return { kind: "redirect", location };
    const message = "the browser hides where this redirect leads, so its target cannot be checked";
    return { kind: "done", result: { outcome: "failed", reason: "opaque-redirect", url, message } };
  } catch (error) {
    deadline.clear();
    received?.close();
    const refused = error instanceof RefusedAddress;
    const outlook = await lease.release(refused || signal?.aborted ? undefined : { status: 0 });
    signal?.throwIfAborted();
    const message = describeError(error);
    if (refused)
      return { kind: "done", result: { outcome: "failed", reason: "needs-allowPrivate", url, message } };
    const reason = deadline.timedOut ? "timeout" : "network-error";
    return {
      kind: "done",
      result: { outcome: "retry-later", reason, url, message, ...retryOf(admission, outlook, fetcher.now()) },
    };
  }
}

/** `client.fetch`. It takes a URL, or the text that could not be read as one. */
export function createPageFetcher(
  fetcher: Fetcher,
): (url: URL | string, call: FetchOptions) => Promise<FetchResult> {
  const { admit, chains } = fetcher;
  return async (first, call) => {
    const own = readHeaders(call.headers);
    const conditional = readHeaders(call.validators && conditionalHeaders(call.validators));
    if (typeof first === "string") return notFetched(first, unusableUrl(first));
    const chain = chains.resumeOrStart(first);

    function headersNow(): Record<string, string> {
      // Validators describe the first URL. Sent to a redirect's target, they could hide a page that is new to us.
      if (chain.visited.length === 0) return { ...own, ...conditional };
      if (!hasLeftOrigin(chain)) return own;
      return Object.fromEntries(Object.entries(own).filter(([name]) => HARMLESS_HEADER.test(name)));
    }

    const end = await followRedirects<FetchResult>(chain, MAX_REDIRECTS, async (url) => {
      // With no cookies kept, an address that comes round again will redirect as it did before.
      if (chain.visited.some(({ href }) => href === url.href))
        return { kind: "done", result: { outcome: "failed", reason: "redirect-loop", url: url.href } };
      const entry = await admit(url, call);
      if (entry.kind === "admitted") return request(fetcher, chain, entry, headersNow(), call);
      chains.interrupt(chain, entry.result);
      return { kind: "done", result: notFetched(url.href, entry.result) };
    });
    if (end.kind === "done") return end.result;
    if (end.kind === "invalid-url") return notFetched(end.location, unusableUrl(end.location));
    return { outcome: "failed", reason: "redirect-loop", url: end.location };
  };
}
