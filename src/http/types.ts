import type { HeaderFields } from "../base/headers.js";
import type { Cancellation } from "./abort.js";

/** What is passed to a caller's `fetch`. */
export interface FetchInit {
  headers: Record<string, string>;
  signal: AbortSignal;
  redirect: "manual" | "follow";
  credentials: "omit";
}

export interface ResponseHeaders extends Iterable<[string, string]> {
  get(name: string): string | null;
}

/** What is read of a `Response`, so that undici's fits as well as the runtime's. */
export interface FetchResponse {
  readonly status: number;
  readonly statusText: string;
  readonly headers: ResponseHeaders;
  readonly body: {
    getReader(): { read(): Promise<{ value?: Uint8Array | undefined }>; cancel(): Promise<void> };
  } | null;
}

export type Fetch = (url: string, init: FetchInit) => Promise<FetchResponse>;

type ProxyAddress = string | URL | null | undefined;

/** An HTTP(S) proxy's URL, or a function that picks one for each URL. No address means a direct connection. */
export type ProxyOption = string | URL | ((url: URL) => ProxyAddress | Promise<ProxyAddress>);

/** The `lookup` option of Node's sockets. */
export type SocketLookup = (
  hostname: string,
  options: { all?: boolean | undefined },
  done: (
    error: Error | null,
    address: string | { address: string; family: number }[],
    family?: number,
  ) => void,
) => void;

/** How to reach a URL: through a proxy, or at the addresses that `lookup` has checked. */
export interface Route {
  readonly proxy?: string;
  readonly lookup?: SocketLookup;
}

/** A GET. */
export interface HttpRequest {
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly cancellation: Cancellation;
  /** In place of the usual proxy. */
  readonly proxy?: ProxyOption;
  /** For a browser, which hides where a redirect leads. */
  readonly redirect?: "follow";
  /** A cut body would be taken for a shorter file, so it must not go unnoticed. */
  readonly mustBeWhole?: boolean;
}

/** A response, whichever HTTP stack it came from. */
export interface HttpResponse {
  /** 0 for a redirect that a browser hides. */
  readonly status: number;
  readonly statusText: string;
  readonly headers: ResponseHeaders;
  /** The same headers, with repeated lines kept apart where the stack can tell them. */
  readonly fields: HeaderFields;
  /** The next decoded bytes, or `undefined` at the end. Throws if the body breaks off or cannot be decoded. */
  read(): Promise<Uint8Array | undefined>;
  /** Drops what is left of the body. */
  close(): void;
  /** It came through a proxy without a tunnel, so the proxy may have written it. */
  mayBeProxys?: boolean;
}

/** Sends one request, and follows no redirect. Throws `RefusedAddress` if the guard forbids it. */
export type Transport = (url: URL, request: HttpRequest) => Promise<HttpResponse>;

export interface Validators {
  readonly etag?: string | null | undefined;
  readonly lastModified?: string | null | undefined;
}
