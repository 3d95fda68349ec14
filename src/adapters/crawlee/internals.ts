// Crawlee 3 has no option for another robots.txt implementation. These are the members that the adapter relies on.

import type { HeaderFields } from "../../base/headers.js";

export interface CrawleeRequest {
  readonly url: string;
  readonly method: string;
  readonly uniqueKey: string;
  readonly loadedUrl?: string;
  readonly headers?: Record<string, string>;
  retryCount: number;
  noRetry: boolean;
}

export interface Selection {
  toArray(): { attribs: Record<string, string | undefined> }[];
}

interface EnqueueOptions {
  urls?: readonly string[];
  selector?: string;
  baseUrl?: string;
}

interface HttpResponse {
  readonly statusCode: number;
  readonly headers: HeaderFields;
}

/** Playwright's and Puppeteer's. */
interface BrowserResponse {
  status(): number;
  headers(): HeaderFields;
}

export interface Context {
  readonly request: CrawleeRequest;
  readonly response?: HttpResponse | BrowserResponse;
  readonly body?: string | Uint8Array;
  enqueueLinks(options?: EnqueueOptions): Promise<unknown>;
  parseWithCheerio?(): Promise<((selector: string) => Selection) & { html(): string }>;
}

interface GotOptions {
  headers?: Record<string, string>;
  hooks?: { beforeRedirect?: ((next: { url: URL }, response: HttpResponse) => Promise<void>)[] };
}

export interface CrawlerInternals {
  readonly log: { warning(message: string): void; exception(error: Error, message: string): void };
  readonly requestManager: { reclaimRequest(request: CrawleeRequest): Promise<unknown> };
  requestHandler(context: Context): unknown;
  handleSkippedRequest(skipped: { url: string; reason: "robotsTxt" }): Promise<void>;
  isAllowedBasedOnRobotsTxtFile(url: string): Promise<boolean>;
  getRobotsTxtFileForUrl(url: string): Promise<unknown>;
  delayRequest(request: CrawleeRequest, source: unknown): boolean;
  _fetchNextRequest(): Promise<CrawleeRequest | null | undefined>;
  _runRequestHandler(context: Context): Promise<void>;
  /** Only in crawlers that use plain HTTP. */
  _requestFunction?(options: { request: CrawleeRequest; gotOptions: GotOptions }): Promise<unknown>;
}

export function answerOf(
  response: Context["response"],
): { status: number; headers: HeaderFields } | undefined {
  if (!response) return undefined;
  if ("statusCode" in response) return { status: response.statusCode, headers: response.headers };
  return { status: response.status(), headers: response.headers() };
}
