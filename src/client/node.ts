import { createClient } from "./client.js";
import { nodeSender } from "./node-network.js";
import type { ClientOptions, RobotsClient } from "./types.js";

export * from "./shared-exports.js";

/**
 * A client that fetches, caches and obeys robots.txt, and paces its requests.
 * @example const { outcome, response } = await createRobotsClient({ agent: "ExampleBot" }).fetch(url);
 */
export function createRobotsClient(options: ClientOptions): RobotsClient {
  return createClient(options, nodeSender);
}
