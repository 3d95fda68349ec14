/**
 * Whether a link's `rel` lets it be followed: it has none of `nofollow`, `ugc` and `sponsored`.
 * @example isFollowable("noopener ugc") // false
 */
export function isFollowable(rel: string | null | undefined): boolean {
  // Beyond HTML (Google): commas separate values too.
  return !/(?:^|[\s,])(?:nofollow|ugc|sponsored)(?:$|[\s,])/i.test(rel ?? "");
}
