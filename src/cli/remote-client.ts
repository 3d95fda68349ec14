import { createRobotsClient, type RobotsClient } from "../entries/client-node.js";
import { findCrawler } from "../entries/crawlers.js";
import { clientOptionsFor } from "./remote.js";

/** A client that sends the name as the user typed it, and behaves as the known crawler of that name does. */
export function clientFor(url: URL, name: string): RobotsClient {
  const profile = findCrawler(name);
  const options = clientOptionsFor(url, name);
  return createRobotsClient(profile ? { ...options, agent: undefined, profile, userAgent: name } : options);
}
