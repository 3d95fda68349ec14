// Crawlee 3 has no option for another robots.txt implementation. These are the members that the adapter relies on.

import { invalidArgument } from "../../base/errors.js";
import { type HeaderFields, pairRawHeaders } from "../../base/headers.js";
import type { SocketLookup } from "../../entries/client.js";
import type { Decision } from "../../entries/index.js";
import type { Page } from "../playwright/types.js";

export interface PlaywrightProxy {
  readonly server: string;
  readonly username?: string;
  readonly password?: string;
}

export interface CrawleeRequest {
  readonly url: string;
  readonly method: string;
  readonly uniqueKey: string;
  readonly loadedUrl?: string;
  readonly headers?: Record<string, string>;
  retryCount: number;
  noRetry: boolean;
}

interface CheerioSelection {
  toArray(): { attribs: Record<string, string | undefined> }[];
}

interface EnqueueOptions {
  urls?: readonly string[];
  selector?: string;
  baseUrl?: string;
}

export interface GotResponse {
  readonly statusCode: number;
  readonly headers: HeaderFields;
  readonly rawHeaders?: readonly string[];
  readonly rawBody?: Uint8Array;
}

interface BrowserResponse {
  status(): number;
  headers(): HeaderFields;
}

/** What got gives its hooks. */
export interface GotRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Record<string, string | undefined>;
  readonly context: { proxyUrl?: string };
  dnsLookup?: SocketLookup;
}

export interface GotOptions {
  url?: string | URL;
  method?: string;
  searchParams?: string | URLSearchParams | Record<string, unknown>;
  headers?: Record<string, string>;
  proxyUrl?: string;
  dnsLookup?: SocketLookup;
  hooks?: {
    beforeRequest?: ((request: GotRequest) => void)[];
    beforeRedirect?: ((next: GotRequest, response: GotResponse) => Promise<void>)[];
  };
}

export interface Context {
  readonly request: CrawleeRequest;
  readonly proxyInfo?: { readonly url: string };
  readonly response?: GotResponse | BrowserResponse;
  readonly body?: string | Uint8Array;
  readonly page?: Page;
  robots?: Decision;
  enqueueLinks(options?: EnqueueOptions): Promise<unknown>;
  sendRequest(options?: GotOptions): Promise<GotResponse>;
  parseWithCheerio?(): Promise<(selector: string) => CheerioSelection>;
}

type Handler = (context: Context) => unknown;

export interface CrawlerInternals {
  readonly log: { warning(message: string): void; exception(error: Error, message: string): void };
  readonly requestManager: { reclaimRequest(request: CrawleeRequest): Promise<unknown> };
  readonly httpClient: object;
  readonly proxyConfiguration?: {
    newUrl(session: undefined, options: { request: object }): Promise<string | undefined>;
  };
  readonly launchContext?: {
    readonly proxyUrl?: string;
    readonly launchOptions?: { readonly proxy?: PlaywrightProxy };
  };
  readonly browserPool?: {
    readonly browserPlugins: readonly { readonly library: { name?: () => string } }[];
  };
  /** Absent in `BasicCrawler`, which navigates nowhere. */
  preNavigationHooks?: readonly ((context: Context, options: GotOptions) => Promise<void>)[];
  requestHandler: Handler;
  /** The caller's handler, in a browser crawler. */
  userProvidedRequestHandler: Handler;
  handleSkippedRequest(skipped: { url: string; reason: "robotsTxt" }): Promise<void>;
  isAllowedBasedOnRobotsTxtFile(url: string): Promise<boolean>;
  getRobotsTxtFileForUrl(url: string): Promise<unknown>;
  delayRequest(request: CrawleeRequest, source: unknown): boolean;
  _fetchNextRequest(): Promise<CrawleeRequest | null | undefined>;
  _runRequestHandler(context: Context): Promise<void>;
}

const RELIED_ON = [
  "_fetchNextRequest",
  "_runRequestHandler",
  "delayRequest",
  "getRobotsTxtFileForUrl",
  "handleSkippedRequest",
  "isAllowedBasedOnRobotsTxtFile",
  "requestHandler",
] as const;

function isGot(httpClient: object | null): boolean {
  return (
    httpClient !== null &&
    (httpClient.constructor?.name === "GotScrapingHttpClient" || isGot(Object.getPrototypeOf(httpClient)))
  );
}

/** Refuses a crawler that could send a request which the adapter would not see. */
export function internalsOf(crawler: object): CrawlerInternals {
  const inner: CrawlerInternals = Object(crawler);
  const { browserPool } = inner;
  const needed = browserPool ? [...RELIED_ON, "userProvidedRequestHandler" as const] : RELIED_ON;
  const missing = needed.find((name) => typeof inner[name] !== "function");
  if (missing) invalidArgument("crawler", `a Crawlee 3 crawler, which has ${missing}`, crawler);
  if ("navigationTimeoutMillis" in inner && !Array.isArray(inner.preNavigationHooks))
    invalidArgument("crawler", "a Crawlee 3 crawler, which has preNavigationHooks", crawler);
  if (!isGot(inner.httpClient ?? null))
    invalidArgument(
      "The crawler's httpClient",
      "Crawlee's default one, whose redirects can be checked",
      inner.httpClient,
    );
  const isChromium =
    browserPool?.browserPlugins.every(({ library }) => library.name?.() === "chromium") ?? true;
  // The adaptive crawler sends some pages by plain HTTP, past every hook.
  if (!isChromium || "runRequestHandlerWithPlainHTTP" in inner)
    invalidArgument("A browser crawler", "a PlaywrightCrawler that runs Chromium", crawler);
  return inner;
}

/** With repeated lines kept apart, where the stack has them so. */
export function headersOf(response: GotResponse | BrowserResponse): HeaderFields {
  if (!("statusCode" in response)) return response.headers();
  return response.rawHeaders?.length ? pairRawHeaders(response.rawHeaders) : response.headers;
}
