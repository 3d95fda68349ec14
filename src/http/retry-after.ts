import { type HeaderFields, joinedHeader } from "../base/headers.js";
import { msUntil } from "./freshness.js";

const MAX_RETRY_AFTER_MS = 24 * 60 * 60 * 1000;

/** RFC 9110 §10.2.3: seconds or a date, as milliseconds from now. Of several joined numbers, the largest. */
export function retryAfterMs(headers: HeaderFields, now: number): number | undefined {
  const text = joinedHeader(headers, "retry-after").trim();
  if (!text) return undefined;
  const ms = /^\d+(?:, *\d+)*$/.test(text)
    ? text.split(",").reduce((longest, seconds) => Math.max(longest, Number(seconds) * 1000), 0)
    : msUntil(text, headers, now);
  return ms === undefined ? undefined : Math.min(Math.max(ms, 0), MAX_RETRY_AFTER_MS);
}
