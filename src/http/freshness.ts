import { parseDate } from "../base/dates.js";
import { type HeaderFields, joinedHeader } from "../base/headers.js";
import type { ResponseHeaders, Validators } from "./types.js";

/** The time from a response to a date that it names. RFC 9111 §4.2.1: by its own Date, as its clock may be wrong. */
export function msUntil(date: string, headers: HeaderFields, now: number): number | undefined {
  const then = parseDate(date)?.getTime();
  return then === undefined ? undefined : then - (parseDate(joinedHeader(headers, "date"))?.getTime() ?? now);
}

function lifetimeMs(headers: ResponseHeaders, now: number): number | undefined {
  const control = headers.get("cache-control") ?? "";
  if (/(?:^|[\s,])no-(?:store|cache)\s*(?:,|$)/i.test(control)) return 0;
  const seconds = /(?:^|[\s,])max-age="?(\d{1,12})/i.exec(control)?.[1];
  if (seconds !== undefined) return Number(seconds) * 1000;
  const expires = headers.get("expires");
  // RFC 9111 §5.3: max-age overrides Expires, and an invalid date such as "0" is in the past.
  return expires === null ? undefined : (msUntil(expires, headers, now) ?? 0);
}

/** RFC 9111 §4.2: how long a response may be reused, if it says. */
export function freshnessMs(headers: ResponseHeaders, now: number): number | undefined {
  const lifetime = lifetimeMs(headers, now);
  if (lifetime === undefined) return undefined;
  return Math.max(0, lifetime - Number(/^\d+$/.exec(headers.get("age") ?? "")?.[0] ?? 0) * 1000);
}

export function validatorsOf(headers: ResponseHeaders): { etag?: string; lastModified?: string } {
  return { etag: headers.get("etag") ?? undefined, lastModified: headers.get("last-modified") ?? undefined };
}

/** RFC 9110 §13.1.2, §13.1.3. */
export function conditionalHeaders(validators: Validators | undefined): Record<string, string> {
  const headers: Record<string, string> = {};
  if (validators?.etag) headers["if-none-match"] = validators.etag;
  if (validators?.lastModified) headers["if-modified-since"] = validators.lastModified;
  return headers;
}
