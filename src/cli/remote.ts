import { getProxyForUrl } from "proxy-from-env";
import type { Agent } from "../base/agent.js";
import { type ClientOptions, createRobotsClient } from "../entries/client-node.js";
import type { RobotsInput } from "./input.js";
import { UsageError } from "./output.js";

/** As curl does, the command line obeys HTTP_PROXY, HTTPS_PROXY and NO_PROXY without being asked. */
export function proxyFromEnvironment(url: URL): string {
  return getProxyForUrl(url.href);
}

/** The host that the user typed may be a local one. A redirect to another local one is still refused. */
export function clientOptionsFor(url: URL, agent: Agent): ClientOptions {
  return { agent, allowPrivate: [url.hostname], proxy: proxyFromEnvironment };
}

export async function fetchRobots(url: URL, agent: Agent): Promise<RobotsInput> {
  // The default mode's size limit is the largest, so the bytes will do for any mode.
  const download = await createRobotsClient({
    ...clientOptionsFor(url, agent),
    mode: "rfc9309",
  }).downloadRobots(url);
  if (download.outcome !== "answered")
    throw new UsageError(`${download.url} is unreachable, so a crawler must wait: ${download.message}`);
  return { name: download.url, url: download.url, status: download.status, bytes: download.bytes };
}
