import { Parser } from "htmlparser2";
import { isFollowable } from "robots-policy";

/** The links of a page that their `rel` lets a crawler follow, without fragments. */
export function followableLinks(html, base) {
  const links = [];
  new Parser({
    onopentag(name, { href, rel }) {
      const link = name === "a" && href && isFollowable(rel) && URL.parse(href.split("#")[0], base);
      if (link) links.push(link);
    },
  }).end(html);
  return links;
}
