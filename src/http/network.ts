import { invalidOption } from "../base/errors.js";
import { requireCallable } from "../base/options.js";
import { type Abortable, orAbort } from "./abort.js";
import { AddressGuard } from "./address-guard.js";
import { runtimeFetch, sendWithFetch } from "./fetch-transport.js";
import type { SocketTransport } from "./node-transport.js";
import { chooseProxy, readProxy } from "./proxy.js";
import { type AddressResolver, resolveAll } from "./resolver.js";
import type { Fetch, HttpRequest, HttpResponse, ProxyOption, Route, SocketLookup } from "./types.js";

type Lookup = (name: string) => Promise<readonly string[]>;

/** What a runtime has besides `fetch`. */
export interface Platform {
  readonly createSocketTransport?: (timeoutMs: number) => SocketTransport;
  readonly lookup?: Lookup;
  readonly defaultProxy?: () => ProxyOption | undefined;
  /** The `fetch` options that send a request through this proxy. */
  readonly proxyInit?: (proxy: string) => Promise<object>;
  /** Calls `done` when someone else has read a response's body to its end, or given up. */
  readonly whenRead?: (body: object, done: () => void) => void;
}

export interface NetworkOptions {
  readonly fetch?: Fetch;
  readonly resolver?: AddressResolver;
  readonly allowPrivate?: boolean | readonly string[];
  readonly proxy?: ProxyOption;
  readonly timeoutMs: number;
}

/** The one way out: every request passes the address guard, and takes the proxy if there is one. */
export class Network {
  readonly #platform: Platform;
  readonly #guard: AddressGuard;
  readonly #lookup: Lookup | undefined;
  readonly #proxy: ProxyOption | undefined;
  readonly #fetch: Fetch;
  readonly #sockets: SocketTransport | undefined;

  constructor(platform: Platform, { fetch, resolver, allowPrivate, proxy, timeoutMs }: NetworkOptions) {
    requireCallable("fetch", fetch);
    requireCallable("resolver", resolver, "resolve4", "resolve6");
    this.#platform = platform;
    this.#guard = new AddressGuard(allowPrivate);
    this.#lookup = resolver ? (name) => resolveAll(resolver, name) : platform.lookup;
    this.#fetch = fetch ?? runtimeFetch;
    this.#sockets = fetch ? undefined : platform.createSocketTransport?.(timeoutMs);
    this.#proxy = this.readProxy(proxy) ?? platform.defaultProxy?.();
  }

  /** Checks a `proxy` option. */
  readProxy(proxy: ProxyOption | undefined): ProxyOption | undefined {
    if (proxy && !this.#sockets && this.#fetch === runtimeFetch)
      invalidOption("In this runtime, fetch", "given with proxy, and go through it", undefined);
    return readProxy(proxy);
  }

  /** The socket connects to the very addresses that were checked, so DNS cannot change its answer in between. */
  #socketLookup(url: URL, lookup: Lookup): SocketLookup {
    return (name, { all }, done) => {
      lookup(name)
        .then((addresses) => {
          this.#guard.checkAddresses(url, addresses);
          return addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
        })
        .then(
          (found) => (all ? done(null, found) : done(null, found[0]?.address ?? "", found[0]?.family)),
          (error) => done(error, ""),
        );
    };
  }

  /** For a stack that has sockets. A proxy resolves names itself, and may know some that this machine does not. */
  async #route(url: URL, option: ProxyOption | undefined = this.#proxy): Promise<Route> {
    this.#guard.checkHost(url);
    const proxy = option && (await chooseProxy(option, url));
    if (proxy) return { proxy };
    return this.#lookup ? { lookup: this.#socketLookup(url, this.#lookup) } : {};
  }

  /** For someone else's stack, which may not use `lookup`, or not for every connection: the name is checked now too. */
  async checkedRoute(url: URL, option: ProxyOption | undefined): Promise<Route> {
    const route = await this.#route(url, option);
    if (!route.proxy) await this.#checkName(url);
    return route;
  }

  async #checkName(url: URL): Promise<void> {
    if (this.#lookup && this.#guard.checkHost(url))
      this.#guard.checkAddresses(url, await this.#lookup(url.hostname));
  }

  /**
   * For a `fetch`, whose sockets are out of reach: checks the name beforehand. If the URL takes a proxy, resolves to
   * the options that say so.
   */
  async prepareFetch(
    url: URL,
    cancellation: Abortable,
    option: ProxyOption | undefined = this.#proxy,
  ): Promise<object | undefined> {
    const isName = this.#guard.checkHost(url);
    const proxy = option && (await orAbort(chooseProxy(option, url), cancellation));
    if (proxy) return (await this.#platform.proxyInit?.(proxy)) ?? {};
    if (isName) await orAbort(this.#checkName(url), cancellation);
    return undefined;
  }

  async send(url: URL, request: HttpRequest): Promise<HttpResponse> {
    let response: HttpResponse;
    if (this.#sockets) {
      const route = await orAbort(this.#route(url, request.proxy), request.cancellation);
      response = await this.#sockets(url, request, route);
      response.mayBeProxys = route.proxy !== undefined && url.protocol === "http:";
    } else {
      const proxyInit = await this.prepareFetch(url, request.cancellation, request.proxy);
      response = await sendWithFetch(this.#fetch, url, request, proxyInit);
      response.mayBeProxys = proxyInit !== undefined && url.protocol === "http:";
    }
    // RFC 9110 §15.5.8: only a proxy sends this, so it says nothing of the site.
    if (response.status !== 407) return response;
    response.close();
    throw new Error("a proxy asks for other credentials (status 407)");
  }
}
