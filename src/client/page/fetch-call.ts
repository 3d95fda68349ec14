// The arguments of a `fetch` call, and how the Fetch standard changes them at a redirect.

/** Fetch §2.2.3. */
export const REDIRECT_STATUSES: readonly number[] = [301, 302, 303, 307, 308];
/** Fetch §2.2.1: only these are put in upper case. */
const NORMALISED_METHOD = /^(?:delete|get|head|options|post|put)$/i;
const BODY_HEADERS = [
  "content-encoding",
  "content-language",
  "content-location",
  "content-type",
  "content-length",
];
/** Fetch names Authorization alone, because a page cannot set the others. A program can, so Node drops them too. */
const ORIGIN_HEADERS = ["authorization", "proxy-authorization", "cookie", "host"];

const REQUEST_SETTINGS = ["referrer", "referrerPolicy", "cache", "credentials"] as const;

/** Any implementation's `Request` counts, since undici's is not the runtime's. */
function asRequest(input: unknown): Request | undefined {
  return typeof (input as Request | undefined)?.url === "string" ? (input as Request) : undefined;
}

function isStream(body: unknown): boolean {
  return typeof body === "object" && body !== null && (Symbol.asyncIterator in body || "getReader" in body);
}

/** The options as a plain object, with those of a `Request` that any options, or a redirect, would otherwise reset. */
function settingsOf(request: Request | undefined, init: RequestInit | undefined): RequestInit {
  const settings: Record<string, unknown> = {};
  if (request) for (const name of REQUEST_SETTINGS) settings[name] = request[name];
  // `fetch` also reads inherited fields, as when the options are a `Request`.
  for (const name in init) settings[name] = init[name as keyof RequestInit];
  return settings;
}

/** One call of `fetch`, from its first request to its last. */
export class FetchCall {
  /** The address as given. */
  readonly url: string;
  readonly redirect: string;
  readonly signal: AbortSignal | undefined;
  method: string;
  /** Names are in lower case. */
  readonly headers: Record<string, string>;
  #init: RequestInit | undefined;
  /** What to send in the next request: the caller's own input, until there has been a redirect. */
  #input: unknown;
  /** A copy of a `Request`, whose body a 307 would need again. */
  #spare: Request | undefined;

  constructor(input: unknown, init: RequestInit | undefined) {
    const request = asRequest(input);
    const headers = init?.headers ?? request?.headers;
    this.url = request?.url ?? String(input);
    this.redirect = init?.redirect ?? request?.redirect ?? "follow";
    if (!["follow", "manual", "error"].includes(this.redirect))
      throw new TypeError(`redirect must be follow, manual or error, got ${this.redirect}`);
    this.signal = (init?.signal === undefined ? request?.signal : init.signal) ?? undefined;
    const method = init?.method ?? request?.method;
    this.method =
      method === undefined ? "GET" : NORMALISED_METHOD.test(method) ? method.toUpperCase() : method;
    this.headers = headers ? Object.fromEntries(new Headers(headers)) : {};
    this.#input = input;
    this.#init = settingsOf(request, init);
    if (request?.body && !init?.body && this.redirect === "follow") this.#spare = request.clone();
  }

  /** The arguments for one request, which must not follow a redirect by itself. */
  argumentsFor(
    url: URL,
    isFirst: boolean,
    headers: Record<string, string>,
    proxyInit: object | undefined,
  ): [unknown, RequestInit] {
    const init = {
      ...this.#init,
      // After the caller's options, since a dispatcher among those would go round the proxy.
      ...proxyInit,
      method: this.method,
      headers,
      signal: this.signal,
      redirect: "manual" as const,
    };
    return [isFirst ? this.#input : url.href, init];
  }

  /** Fetch §4.4, steps 11 and 12. */
  async redirected(status: number): Promise<void> {
    const { method } = this;
    if (status !== 303 && isStream(this.#init?.body))
      throw new TypeError("fetch failed: a redirect cannot be followed with a body that is a stream");
    const becomesGet =
      status === 303 ? method !== "GET" && method !== "HEAD" : status < 303 && method === "POST";
    if (becomesGet) {
      this.method = "GET";
      this.#init = { ...this.#init, body: undefined };
      for (const name of BODY_HEADERS) delete this.headers[name];
    } else if (this.#spare) this.#init = { ...this.#init, body: await this.#spare.arrayBuffer() };
    this.#spare = undefined;
  }

  /** Fetch §4.4, step 13. */
  leaveOrigin(): void {
    for (const name of ORIGIN_HEADERS) delete this.headers[name];
  }
}
