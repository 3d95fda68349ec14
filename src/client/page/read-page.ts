import type { Decision } from "../../decide.js";
import { readUpTo } from "../../http/body.js";
import { hasBody } from "../../http/status.js";
import type { HttpResponse } from "../../http/types.js";
import { mayBeHtml, parseMetaRobots } from "../../page/meta-robots.js";
import type { Purpose } from "../../usage/statements.js";
import type { Clearance } from "../admission.js";

/** How much of a page is searched for metas. */
export const MAX_HTML_BYTES: number = 16 * 1024 * 1024;

export interface PageSettings {
  readonly agent: readonly string[];
  readonly timeoutMs: number;
  readonly now: () => number;
}

export interface Page {
  readonly decision: Decision;
  /** The bytes that were read to find the metas. More than `MAX_HTML_BYTES` means that the body goes on. */
  readonly head?: Uint8Array<ArrayBuffer>;
}

export function hasHtml({ status, headers }: Pick<HttpResponse, "status" | "headers">): boolean {
  return hasBody(status) && mayBeHtml(headers.get("content-type") ?? "");
}

/** The decision for a 2xx response. The body is not read if its headers have refused the purpose already. */
export async function readPage(
  response: HttpResponse,
  { decide }: Clearance,
  agent: readonly string[],
  purpose: Purpose | undefined,
): Promise<Page> {
  const headers = response.fields;
  const isHtml = hasHtml(response);
  if (purpose || !isHtml) {
    const decision = decide({ headers });
    if (!isHtml || (purpose && decision.usage[purpose] === "disallowed")) return { decision };
  }
  const head = await readUpTo(response, MAX_HTML_BYTES);
  const contentType = response.headers.get("content-type");
  const meta = parseMetaRobots(head.subarray(0, MAX_HTML_BYTES), agent, { contentType });
  return {
    head,
    decision: decide({ headers, meta: head.length > MAX_HTML_BYTES ? { ...meta, truncated: true } : meta }),
  };
}
