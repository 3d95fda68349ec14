import { type Abortable, Deadline } from "./abort.js";
import { RefusedAddress } from "./address-guard.js";
import { readUpTo } from "./body.js";
import { describeError } from "./cause.js";
import { conditionalHeaders, freshnessMs, validatorsOf } from "./freshness.js";
import { followRedirects, type Hop, locationOf, startChain } from "./redirects.js";
import { retryAfterMs } from "./retry-after.js";
import { isTemporary } from "./status.js";
import type { HttpResponse, ProxyOption, Transport } from "./types.js";

/** A definite answer to a request for a small file. */
export interface Copy {
  readonly status: number;
  readonly body: string;
  /** The body is only what lay within the size limit. */
  readonly truncated?: boolean;
  /** From Cache-Control or Expires. */
  readonly freshMs?: number;
  /** Where the redirects ended, if there were any. The validators belong to that address. */
  readonly url?: string;
  readonly etag?: string;
  readonly lastModified?: string;
}

export type Download =
  | { readonly kind: "answer"; readonly copy: Copy; readonly bytes?: Uint8Array }
  | {
      readonly kind: "outage";
      readonly cause: string;
      readonly status?: number;
      readonly retryAfterMs?: number;
    }
  /** The file's own host is at an address that the guard refuses. */
  | { readonly kind: "refused"; readonly message: string };

type Content = Pick<Copy, "body" | "truncated">;

/** How one kind of file is fetched: robots.txt, tdmrep.json, a list of ranges or a key directory. */
export interface FileType {
  readonly maxBytes: number;
  readonly maxRedirects: number;
  /** A site need not have one, so a 4xx is an answer. Otherwise anything but 200 is an outage. */
  readonly isOptional: boolean;
  /** The text to keep. More than `maxBytes` means that the file was cut. Throws if it is unusable. */
  readonly read: (bytes: Uint8Array) => Content | Promise<Content>;
}

export interface Downloader {
  readonly transport: Transport;
  readonly timeoutMs: number;
  readonly now: () => number;
}

export interface DownloadRequest {
  readonly url: string;
  readonly previous?: Copy;
  readonly abandoned?: Abortable;
  readonly proxy?: ProxyOption;
}

export type DownloadFile = (type: FileType, request: DownloadRequest) => Promise<Download>;

async function readAnswer(
  response: HttpResponse,
  type: FileType,
  now: number,
  url: string | undefined,
  revalidated: Copy | undefined,
): Promise<Download> {
  const { status, headers } = response;
  const freshMs = freshnessMs(headers, now);
  if (status === 304 && revalidated)
    return { kind: "answer", copy: { ...revalidated, freshMs: freshMs ?? revalidated.freshMs } };
  const isRefusal = status >= 400 && !isTemporary(status);
  if (response.mayBeProxys && isRefusal && status !== 404 && status !== 410)
    return { kind: "outage", status, cause: `status ${status}, which may be the proxy's and not the site's` };
  // RFC 9309 §2.3.1.3, §2.3.1.4.
  if (type.isOptional && isRefusal) return { kind: "answer", copy: { status, body: "", freshMs } };
  if (type.isOptional ? status < 200 || status >= 300 : status !== 200)
    return { kind: "outage", status, cause: `status ${status}`, retryAfterMs: retryAfterMs(headers, now) };
  const bytes = await readUpTo(response, type.maxBytes);
  const { body, truncated } = await type.read(bytes);
  const { etag, lastModified } = validatorsOf(headers);
  return { kind: "answer", copy: { status, body, truncated, freshMs, url, etag, lastModified }, bytes };
}

/** Requests a file once, following redirects. Throws only if `abandoned` is aborted. */
export async function download(
  { transport, timeoutMs, now }: Downloader,
  type: FileType,
  { url: address, previous, abandoned, proxy }: DownloadRequest,
): Promise<Download> {
  const first = new URL(address);
  const chain = startChain(first);
  const cancellation = new Deadline(timeoutMs, abandoned);

  async function request(url: URL): Promise<Hop<Download>> {
    const hasValidators = previous?.etag || previous?.lastModified;
    const revalidated = hasValidators && url.href === (previous.url ?? first.href) ? previous : undefined;
    const headers = conditionalHeaders(revalidated);
    let response = await transport(url, { headers, cancellation, proxy, mustBeWhole: true });
    // A browser hides where a redirect leads, so it must follow by itself.
    if (response.status === 0 && type.maxRedirects > 0)
      response = await transport(url, { headers: {}, cancellation, proxy, redirect: "follow" });
    try {
      const location = locationOf(response);
      if (location !== undefined) return { kind: "redirect", location };
      const reached = url.href === first.href ? undefined : url.href;
      return { kind: "done", result: await readAnswer(response, type, now(), reached, revalidated) };
    } finally {
      response.close();
    }
  }

  try {
    // RFC 9309 §2.3.1.2: the file that is reached stands for the one that was asked for.
    const end = await followRedirects(chain, type.maxRedirects, request);
    if (end.kind === "done") return end.result;
    if (end.kind === "invalid-url")
      return { kind: "outage", cause: "a redirect to something other than an HTTP(S) URL" };
    // RFC 9309 §2.3.1.2: after too many redirects the file counts as unavailable.
    if (type.isOptional) return { kind: "answer", copy: { status: 404, body: "" } };
    return { kind: "outage", cause: `more than ${type.maxRedirects} redirects` };
  } catch (error) {
    abandoned?.throwIfAborted();
    return error instanceof RefusedAddress && chain.url.origin === first.origin
      ? { kind: "refused", message: error.message }
      : { kind: "outage", cause: describeError(error) };
  } finally {
    cancellation.clear();
  }
}
