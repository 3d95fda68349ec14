import { targetOf } from "../playwright/frames.js";
import { type GuardSettings, NavigationGuard } from "../playwright/navigation-guard.js";
import type { Page } from "../playwright/types.js";
import type { Visit } from "../visit.js";
import type { Context } from "./internals.js";

/** Hands a `PlaywrightCrawler`'s pages to the Playwright adapter. */
export class BrowserPages {
  readonly #guards = new WeakMap<object, Promise<NavigationGuard>>();
  readonly #settings: GuardSettings;

  constructor(settings: GuardSettings) {
    this.#settings = settings;
  }

  /** `url` is the request's own, or the redirect at which it had to wait. */
  async guard(visit: Visit, { page, request, proxyInfo }: Context, url: string): Promise<void> {
    const context = (page as Page).context();
    const guard = await this.#guards.getOrInsertComputed(context, () =>
      NavigationGuard.attach(context, this.#settings),
    );
    guard.tabs.set((await targetOf(context, page as Page)).targetId, {
      visit,
      proxy: proxyInfo?.url,
      isDirect: !this.#settings.proxy,
      knownRedirect: url === request.url ? undefined : { from: request.url, to: url },
    });
    // For images and scripts, which would otherwise go out under a browser's name.
    await page?.setExtraHTTPHeaders({ "user-agent": this.#settings.client.userAgent });
  }
}
