import { decide } from "../decide.js";
import { Deadline } from "../net/abort.js";
import { describeError } from "../net/cause.js";
import { type Reply, readPast } from "../net/reply.js";
import { parseMetaRobots } from "../page/meta-robots.js";
import type { PageDirectives } from "../page/types.js";
import type { AgentRules } from "../robots/agent-rules.js";
import { RefusedAddress } from "./address-guard.js";
import { locationOf, type Send, validatorsOf } from "./network.js";
import { streamBody, toResponse } from "./page-body.js";
import type { Settings } from "./settings.js";
import { isTemporary } from "./status.js";
import type { Turn } from "./turn.js";
import type { FetchResult } from "./types.js";

/** How much of a page is searched for metas. */
const MAX_HTML_BYTES = 16 * 1024 * 1024;

/** A URL that may be requested now. */
export interface Admission {
  readonly url: URL;
  readonly rules: AgentRules;
  readonly turn: Turn;
}

function outcomeOf(status: number): FetchResult["outcome"] {
  if (isTemporary(status)) return "retry-later";
  if (status < 300) return "fetched";
  if (status === 304) return "not-modified";
  return status === 404 || status === 410 ? "gone" : "failed";
}

/** A browser would look at a body that has no type, and may find HTML. */
function mayBeHtml({ headers }: Reply): boolean {
  return /^\s*$|text\/html|application\/xhtml\+xml/i.test(headers.get("content-type") ?? "");
}

async function readReply(
  reply: Reply,
  { url, rules, turn }: Admission,
  deadline: Deadline,
  settings: Settings,
): Promise<FetchResult> {
  const { status } = reply;
  const outcome = outcomeOf(status);
  const hasBody = status >= 200 && status < 600 && ![204, 205, 304].includes(status);
  let head: Uint8Array<ArrayBuffer> | undefined;
  let meta: PageDirectives | undefined;
  if (outcome === "fetched" && hasBody && mayBeHtml(reply)) {
    head = await readPast(reply, MAX_HTML_BYTES);
    meta = parseMetaRobots(head.subarray(0, MAX_HTML_BYTES), settings.agent, {
      contentType: reply.headers.get("content-type"),
    });
    if (head.length > MAX_HTML_BYTES) meta = { ...meta, truncated: true };
  }
  const streams = hasBody && (!head || meta?.truncated);
  if (!streams) {
    deadline.clear();
    reply.close();
  }
  const reported = streams ? turn.report(reply) : turn.release(reply);
  const response = toResponse(
    reply,
    url.href,
    streams ? streamBody(reply, head, turn, deadline) : (head ?? null),
  );
  const waitMs = await reported;
  const result = { reason: `status-${status}`, url: url.href, response } as const;
  if (outcome === "retry-later") return { outcome, ...result, retryAt: settings.now() + waitMs };
  if (outcome !== "fetched") return { outcome, ...result };
  const decision = decide({
    url,
    agent: settings.agent,
    robots: rules,
    meta,
    headers: reply.fields,
    now: settings.now(),
  });
  return { outcome, ...result, response: response as Response, decision, validators: validatorsOf(reply) };
}

/** Sends one request in its turn. Resolves to the result, or to the Location of a redirect. */
export async function requestPage(
  send: Send,
  settings: Settings,
  admission: Admission,
  headers: Headers,
  signal: AbortSignal | undefined,
): Promise<FetchResult | string> {
  const { url, turn } = admission;
  const deadline = new Deadline(settings.timeoutMs, signal);
  let reply: Reply | undefined;
  try {
    reply = await send(url, { headers, signal: deadline.signal, redirect: "manual" });
    const location = locationOf(reply);
    if (location === undefined && reply.status !== 0)
      return await readReply(reply, admission, deadline, settings);
    deadline.clear();
    reply.close();
    await turn.release(location === undefined ? undefined : reply);
    const message = "the browser hides where this redirect leads, so its target cannot be checked";
    return location ?? { outcome: "failed", reason: "opaque-redirect", url: url.href, message };
  } catch (error) {
    deadline.clear();
    reply?.close();
    const refused = error instanceof RefusedAddress;
    const waitMs = await turn.release(refused || signal?.aborted ? undefined : { status: 0 });
    signal?.throwIfAborted();
    const failure = { url: url.href, message: describeError(error) };
    if (refused) return { outcome: "failed", reason: "needs-allowPrivate", ...failure };
    return {
      outcome: "retry-later",
      reason: deadline.timedOut ? "timeout" : "network-error",
      ...failure,
      retryAt: settings.now() + waitMs,
    };
  }
}
