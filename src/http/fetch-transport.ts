import { type Abortable, orAbort } from "./abort.js";
import { readCodings, undecodable } from "./codings.js";
import type { Fetch, FetchResponse, HttpRequest, HttpResponse } from "./types.js";

const RUNTIME = globalThis.navigator?.userAgent ?? "";
export const IS_NODE: boolean = RUNTIME.startsWith("Node.js");

/** Wrapped because workerd refuses a `fetch` that is called as another object's method. */
export const runtimeFetch: Fetch = (url, init) => globalThis.fetch(url, init);

/** `fetch` hands over what it cannot decode as if it had, so the header is the only sign. */
function requireDecoded(header: string | null): void {
  if (header === null) return;
  const codings = readCodings(header);
  const listed = header.split(",").length;
  // Only Node's undoes a list, and it undoes none of one that holds `identity`. Deno's knows gzip and br alone.
  const isUndone = IS_NODE
    ? listed === codings.length
    : listed === 1 && (!RUNTIME.startsWith("Deno") || codings[0] === "gzip" || codings[0] === "br");
  if (codings.length > 0 && !isUndone) throw undecodable(header);
}

export function fromFetchResponse(response: FetchResponse, cancellation: Abortable): HttpResponse {
  const { status, statusText, headers } = response;
  const reader = response.body?.getReader();
  let state: "unread" | "reading" | "ended" = "unread";
  return {
    status,
    statusText,
    headers,
    fields: headers,
    async read() {
      if (!reader) return undefined;
      if (state === "unread") requireDecoded(headers.get("content-encoding"));
      const { value } = await orAbort(reader.read(), cancellation);
      state = value ? "reading" : "ended";
      return value;
    },
    close() {
      if (state !== "ended") reader?.cancel().catch(() => {});
    },
  };
}

/** `extra` is added to the `fetch` options. */
export async function sendWithFetch(
  fetch: Fetch,
  url: URL,
  { headers, cancellation, redirect, mustBeWhole }: HttpRequest,
  extra: object | undefined,
): Promise<HttpResponse> {
  const response = fetch(url.href, {
    // Node's and Bun's fetch take half a compressed stream for the whole.
    headers: mustBeWhole ? { ...headers, "accept-encoding": "identity" } : headers,
    signal: cancellation.signal,
    redirect: redirect ?? "manual",
    credentials: "omit",
    ...extra,
  });
  return fromFetchResponse(await orAbort(response, cancellation), cancellation);
}
