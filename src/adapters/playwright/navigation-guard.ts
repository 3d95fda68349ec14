import { invalidArgument, RobotsPolicyError } from "../../base/errors.js";
import { joinedHeader } from "../../base/headers.js";
import type { ProxyOption, RobotsClient } from "../../entries/client.js";
import { Visit, withoutFragment } from "../visit.js";
import { contextIdOf, locateFrame } from "./frames.js";
import type { Context, PausedRequest, Session } from "./types.js";

export interface GuardSettings {
  readonly client: RobotsClient;
  /** For robots.txt. */
  readonly proxy?: ProxyOption | undefined;
  readonly onRefusal?: ((error: RobotsPolicyError) => void) | undefined;
}

/** What is known of one page. */
export interface Tab {
  readonly visit: Visit;
  /** The proxy that the browser uses. */
  readonly proxy?: ProxyOption | undefined;
  /** The browser is known to have no proxy. */
  readonly isDirect?: boolean;
  /** A redirect that the site has given already, so that it need not be asked again. */
  knownRedirect?: { readonly from: string; readonly to: string } | undefined;
}

/** A service worker answers navigations with requests of its own, which could not be checked or paced. */
const BLOCK_SERVICE_WORKERS = `if (globalThis.ServiceWorkerContainer)
  ServiceWorkerContainer.prototype.register = () => Promise.reject(new DOMException("Service workers are blocked", "SecurityError"));`;

/**
 * Holds each navigation of a context until the client permits it. `page.route` sees only the first request of a
 * redirect chain, and a page's own session starts too late for a popup, so this pauses requests in the whole browser.
 */
export class NavigationGuard {
  /** By the id of the main frame. */
  readonly tabs: Map<string, Tab> = new Map();
  readonly #context: Context;
  readonly #contextId: string | undefined;
  readonly #session: Session;
  readonly #settings: GuardSettings;

  static async attach(context: Context, settings: GuardSettings): Promise<NavigationGuard> {
    if (typeof context?.newCDPSession !== "function")
      invalidArgument("context", "a Playwright BrowserContext", context);
    const browser = context.browser();
    const name = browser?.browserType().name();
    if (!browser || name !== "chromium")
      invalidArgument("The browser", "Chromium, the only one in which every redirect can be held", name);
    await context.addInitScript(BLOCK_SERVICE_WORKERS);
    // That script reaches only the documents that are yet to come.
    const frames = context.pages().flatMap((page) => page.frames());
    await Promise.allSettled(frames.map((frame) => frame.evaluate(BLOCK_SERVICE_WORKERS)));
    const session = await browser.newBrowserCDPSession();
    const guard = new NavigationGuard(context, await contextIdOf(context), session, settings);
    await session.send("Target.setDiscoverTargets", { discover: true });
    await session.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] });
    return guard;
  }

  private constructor(
    context: Context,
    contextId: string | undefined,
    session: Session,
    settings: GuardSettings,
  ) {
    this.#context = context;
    this.#contextId = contextId;
    this.#session = session;
    this.#settings = settings;
    session.on("Fetch.requestPaused", (paused) => void this.#onPaused(paused));
    session.on("Target.targetDestroyed", ({ targetId }) => {
      void this.tabs.get(targetId)?.visit.leave();
      this.tabs.delete(targetId);
    });
    context.once("close", () => {
      for (const { visit } of this.tabs.values()) void visit.leave();
      session.detach().catch(() => {});
    });
  }

  /** Whatever goes wrong, the request is not sent. */
  async #onPaused(paused: PausedRequest): Promise<void> {
    const { requestId, frameId } = paused;
    try {
      const isAnswered = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
      await (isAnswered ? this.#afterResponse(paused) : this.#beforeRequest(paused));
    } catch (error) {
      const refusal = this.tabs.get(frameId)?.visit.refusal;
      if (refusal && refusal === error) queueMicrotask(() => this.#settings.onRefusal?.(refusal));
      // This fails if the page has closed or gone elsewhere meanwhile.
      await this.#session
        .send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" })
        .catch(() => {});
    }
  }

  async #beforeRequest(paused: PausedRequest): Promise<unknown> {
    const { requestId, frameId, request } = paused;
    const { client, proxy } = this.#settings;
    const session = this.#session;
    let tab = this.tabs.get(frameId);
    const place = tab ? "page" : await locateFrame(session, this.#context, this.#contextId, frameId);
    if (place === "foreign" || !/^https?:/.test(request.url))
      return session.send("Fetch.continueRequest", { requestId });
    if (place === "iframe") {
      // Like an image, an iframe is part of a page that has had its turn.
      const { verdict } = await client.check(request.url, { proxy });
      if (verdict !== "allowed") throw new Error(verdict);
      return session.send("Fetch.continueRequest", { requestId });
    }
    tab ??= this.tabs.getOrInsert(frameId, { visit: new Visit(client, proxy) });
    if (tab.knownRedirect && withoutFragment(tab.knownRedirect.from) === request.url) {
      const responseHeaders = [{ name: "location", value: tab.knownRedirect.to }];
      tab.knownRedirect = undefined;
      return session.send("Fetch.fulfillRequest", {
        requestId,
        responseCode: 302,
        responseHeaders,
        body: "",
      });
    }
    const route = await tab.visit.enter({ url: request.url, method: request.method, proxy: tab.proxy });
    if (route.proxy && tab.isDirect) {
      tab.visit.refusal = new RobotsPolicyError(
        "invalid-option",
        "The client has a proxy, but the browser would connect directly. Give the crawler a proxyConfiguration",
      );
      throw tab.visit.refusal;
    }
    const own = route.headers;
    const kept = Object.entries(request.headers).filter(([name]) => !(name.toLowerCase() in own));
    const headers = [...kept, ...Object.entries(own)].map(([name, value]) => ({ name, value }));
    // These headers hold for this request alone, so each redirect gets its own signature.
    return session
      .send("Fetch.continueRequest", { requestId, headers, interceptResponse: true })
      .catch(() => tab.visit.leave());
  }

  async #afterResponse(paused: PausedRequest): Promise<void> {
    const { requestId, frameId, responseStatusCode: status = 0, responseHeaders = [] } = paused;
    const headers = responseHeaders.map(({ name, value }) => [name, value] as const);
    const visit = this.tabs.get(frameId)?.visit;
    await visit?.leave({ status, headers });
    if (visit && this.#settings.client.purpose && status >= 200 && status < 300) {
      visit.decide(headers);
      // Only what the browser may show as a page is waited for: a download can be endless.
      if (/^\s*$|html/i.test(joinedHeader(headers, "content-type"))) {
        const { body, base64Encoded } = await this.#session.send<{ body: string; base64Encoded: boolean }>(
          "Fetch.getResponseBody",
          { requestId },
        );
        visit.decide(headers, base64Encoded ? Uint8Array.fromBase64(body) : body);
      }
    }
    await this.#session.send("Fetch.continueRequest", { requestId });
  }
}
