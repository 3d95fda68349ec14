// node examples/crawler.js URL [pause in ms]
// Reads each page of one site once, politely, and prints what may be done with it.
import { setTimeout as sleep } from "node:timers/promises";
import { createRobotsClient } from "robots-policy/client";
import { followableLinks } from "./links.js";

const MAX_ATTEMPTS = 5;
const start = new URL(process.argv[2]);
const client = createRobotsClient({
  agent: "ExampleBot",
  minDelayMs: Number(process.argv[3] ?? 1000),
  // The address that the user typed may be a local one. Links and redirects to others are refused.
  allowPrivate: [start.host],
});

const seen = new Set([start.href]);
const queue = [{ url: start.href, attempts: 1 }];

for (const { url, attempts, notBefore = 0 } of queue) {
  await sleep(Math.max(notBefore - Date.now(), 0));
  const { outcome, url: finalUrl, response, decision, retryAt } = await client.fetch(url);
  seen.add(finalUrl);
  if (outcome === "retry-later" && attempts < MAX_ATTEMPTS)
    queue.push({ url, attempts: attempts + 1, notBefore: retryAt });
  else console.log([outcome, finalUrl, decision?.listing].join(" ").trim());

  if (!decision?.follow || !response.headers.get("content-type")?.includes("html")) {
    await response?.body?.cancel();
    continue;
  }
  for (const link of followableLinks(await response.text(), finalUrl)) {
    if (link.origin !== start.origin || seen.has(link.href)) continue;
    seen.add(link.href);
    queue.push({ url: link.href, attempts: 1 });
  }
}
