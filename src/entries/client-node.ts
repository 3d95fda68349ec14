import { createClient } from "../client/client.js";
import type { ClientOptions, RobotsClient } from "../client/types.js";
import { nodePlatform } from "../http/node-platform.js";

export * from "../client/shared-exports.js";

/**
 * A client that fetches, caches and obeys robots.txt, and paces its requests.
 * @example const { outcome, response } = await createRobotsClient({ agent: "ExampleBot" }).fetch(url);
 */
export function createRobotsClient(options: ClientOptions): RobotsClient {
  return createClient(options, nodePlatform);
}
