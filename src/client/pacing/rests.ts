import type { DownloadFile } from "../../http/download.js";
import { hostKey } from "../../store/format.js";
import type { Store } from "../../store/store.js";
import { hostEntry, readHost, withRest } from "./policy.js";

/** Files such as robots.txt take no turn, but Retry-After holds for the whole host, whichever request got it. */
export function respectingRests(store: Store, download: DownloadFile): DownloadFile {
  return async (type, request) => {
    // A rest that a page asked for implies an earlier copy.
    if (request.previous) {
      let restMs = 0;
      await store.update(hostKey(new URL(request.url)), (value, { now }) => {
        restMs = readHost(value, { now }).heldUntil - now;
        return undefined;
      });
      if (restMs > 0) return { kind: "outage", cause: "the host has asked for a rest", retryAfterMs: restMs };
    }
    const result = await download(type, request);
    const askedMs = result.kind === "outage" && result.retryAfterMs;
    if (askedMs) {
      await store.update(hostKey(new URL(request.url)), (value, time) =>
        hostEntry(withRest(readHost(value, time), askedMs, time.now), 0, time.now),
      );
    }
    return result;
  };
}
