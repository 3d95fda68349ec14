import { invalidArgument } from "../../base/errors.js";
import { knownOptions, requireCallable } from "../../base/options.js";
import type { RobotsClient, RobotsPolicyError } from "../../entries/client.js";
import { requireClient } from "../visit.js";
import { NavigationGuard } from "./navigation-guard.js";
import type { BrowserContextLike, Context } from "./types.js";

export interface PlaywrightOptions {
  /** Told why a page's navigation was stopped. Playwright's own error says only ERR_BLOCKED_BY_CLIENT. */
  onRefusal?: ((error: RobotsPolicyError) => void) | undefined;
}

const guarded = new WeakSet<object>();

/**
 * Checks and paces every navigation of a Chromium context, and each of its redirects.
 * @example await obeyRobots(await browser.newContext({ userAgent: client.userAgent }), client);
 */
export async function obeyRobots<Type extends BrowserContextLike>(
  context: Type,
  client: RobotsClient,
  options?: PlaywrightOptions,
): Promise<Type> {
  const { onRefusal } = knownOptions(options, ["onRefusal"]);
  requireCallable("onRefusal", onRefusal);
  requireClient(client);
  // Each navigation would take two turns, and wait for itself.
  if (guarded.has(context)) invalidArgument("context", "passed to obeyRobots only once", context);
  await NavigationGuard.attach(context as unknown as Context, { client, onRefusal });
  guarded.add(context);
  return context;
}
