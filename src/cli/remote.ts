import { nodeSender } from "../client/node-network.js";
import { downloadRobots } from "../client/robots-download.js";
import { readSettings } from "../client/settings.js";
import type { ClientOptions } from "../client/types.js";
import type { RobotsInput } from "./input.js";
import { UsageError } from "./output.js";

/** The host that the user typed may be a local one. A redirect to another local one is still refused. */
export function clientOptionsFor(url: URL, agent: string): ClientOptions {
  return { agent, allowPrivate: [url.hostname] };
}

export async function fetchRobots(url: URL, agent: string): Promise<RobotsInput> {
  const options = clientOptionsFor(url, agent);
  const address = `${url.origin}/robots.txt`;
  const download = await downloadRobots(
    nodeSender(options),
    readSettings(options),
    url.origin,
    undefined,
    new AbortController().signal,
  );
  if (!("copy" in download)) {
    throw new UsageError(
      `${address} is unreachable, so a crawler must wait: ${"cause" in download ? download.cause : download.refusal}`,
    );
  }
  return {
    name: address,
    url: address,
    status: download.copy.status,
    bytes: download.bytes ?? new Uint8Array(),
  };
}
