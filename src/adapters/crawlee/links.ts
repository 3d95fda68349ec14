import { parseUrl } from "../../base/url.js";
import { isFollowable } from "../../entries/index.js";
import type { Context } from "./internals.js";

/** Makes `enqueueLinks` leave out what the page says not to follow. URLs that the caller lists are left alone. */
export function honourNofollow(context: Context, follow: boolean): void {
  const { enqueueLinks, request } = context;
  context.enqueueLinks = async (options) => {
    const $ = options?.urls ? undefined : await context.parseWithCheerio?.();
    if (!$) return enqueueLinks(options);
    const page = options?.baseUrl ?? request.loadedUrl ?? request.url;
    const base = parseUrl($("base[href]").toArray()[0]?.attribs.href ?? "", page)?.href ?? page;
    const links = follow ? $(options?.selector ?? "a").toArray() : [];
    const urls = links.flatMap(
      ({ attribs: { href, rel } }) => (href && isFollowable(rel) && parseUrl(href, base)?.href) || [],
    );
    return enqueueLinks({ ...options, urls });
  };
}
