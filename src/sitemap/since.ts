import type { SitemapEntry } from "./types.js";

const DAY_MS = 86_400_000;

/** False only if the entry's `lastmod` shows that it has not changed since that time. */
export function isModifiedSince({ lastmod }: SitemapEntry, since: Date | number): boolean {
  const time = lastmod?.getTime() ?? Infinity;
  // A bare date is read as midnight, but the change may have come at any time on that day.
  return !((time % DAY_MS === 0 ? time + DAY_MS - 1 : time) < Number(since));
}
