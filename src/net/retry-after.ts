import { parseDate } from "../base/dates.js";

const MAX_RETRY_AFTER_MS = 24 * 60 * 60 * 1000;

/** RFC 9110 §10.2.3: seconds or a date, as milliseconds from now. Of several joined numbers, the largest. */
export function retryAfterMs(value: string | null, now: number): number | undefined {
  const text = value?.trim() ?? "";
  const ms = /^\d+(?:, *\d+)*$/.test(text)
    ? text.split(",").reduce((longest, seconds) => Math.max(longest, Number(seconds) * 1000), 0)
    : (parseDate(text)?.getTime() ?? Number.NaN) - now;
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), MAX_RETRY_AFTER_MS);
}
