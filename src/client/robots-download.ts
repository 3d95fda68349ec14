import { withDeadline } from "../net/abort.js";
import { describeError } from "../net/cause.js";
import { freshnessMs, type Reply, readPast } from "../net/reply.js";
import { retryAfterMs } from "../net/retry-after.js";
import { toStoredRobotsTxt } from "../robots/stored.js";
import { RefusedAddress } from "./address-guard.js";
import { locationOf, MAX_REDIRECTS, requestUrl, type Send, validatorsOf, withValidators } from "./network.js";
import type { Settings } from "./settings.js";
import { robotsAccess } from "./status.js";
import type { StoredCopy } from "./stored-format.js";

export type Download =
  | { readonly copy: Omit<StoredCopy, "fetchedAt">; readonly bytes?: Uint8Array }
  | { readonly cause: string; readonly retryAfterMs?: number }
  /** The site itself is at an address that the guard refuses. */
  | { readonly refusal: string };

async function readAnswer(
  reply: Reply,
  settings: Settings,
  url: string | undefined,
  revalidated: StoredCopy | undefined,
): Promise<Download> {
  const { status, headers } = reply;
  const freshMs = freshnessMs(headers);
  const access = robotsAccess(status);
  if (access === "not-modified" && revalidated)
    return { copy: { ...revalidated, freshMs: freshMs ?? revalidated.freshMs } };
  if (access === "allow-all") return { copy: { status, body: "", freshMs } };
  if (access !== "parse") {
    return {
      cause: `status ${status}`,
      retryAfterMs: retryAfterMs(headers.get("retry-after"), settings.now()),
    };
  }
  const bytes = await readPast(reply, settings.maxBytes);
  const { text, truncated } = toStoredRobotsTxt(bytes, settings.maxBytes);
  return {
    copy: { status, body: text, truncated: truncated || undefined, freshMs, url, ...validatorsOf(reply) },
    bytes,
  };
}

/** Requests an origin's robots.txt once, following redirects. Throws only if `abandoned` is aborted. */
export async function downloadRobots(
  send: Send,
  settings: Settings,
  origin: string,
  previous: StoredCopy | undefined,
  abandoned: AbortSignal,
): Promise<Download> {
  // RFC 9309 §2.3.
  const address = `${origin}/robots.txt`;
  const base = new Headers({ "user-agent": settings.userAgent });
  let url = new URL(address);

  async function follow(signal: AbortSignal): Promise<Download> {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const revalidated =
        (previous?.etag || previous?.lastModified) && url.href === (previous.url ?? address)
          ? previous
          : undefined;
      const headers = withValidators(base, revalidated);
      let reply = await send(url, { headers, signal, redirect: "manual" });
      // A browser hides where a redirect leads, so it must follow by itself.
      if (reply.status === 0) reply = await send(url, { headers: base, signal, redirect: "follow" });
      try {
        const location = locationOf(reply);
        if (location === undefined)
          return await readAnswer(reply, settings, url.href === address ? undefined : url.href, revalidated);
        // RFC 9309 §2.3.1.2: the file that is reached governs the origin that was asked.
        const target = requestUrl(location, url);
        if (!target) return { cause: "a redirect to something other than an HTTP(S) URL" };
        url = target;
      } finally {
        reply.close();
      }
    }
    // RFC 9309 §2.3.1.2: after too many redirects the file counts as unavailable.
    return { copy: { status: 404, body: "" } };
  }

  try {
    return await withDeadline(settings.timeoutMs, abandoned, follow);
  } catch (error) {
    abandoned.throwIfAborted();
    return error instanceof RefusedAddress && url.origin === origin
      ? { refusal: error.message }
      : { cause: describeError(error) };
  }
}
