import { invalidOption } from "../base/errors.js";
import { parseUrl, urlText } from "../base/url.js";

/** The option's items. A lone string is refused, as it would be read as a list of its characters. */
export function listOption<Item>(name: string, items: Iterable<Item> | undefined): Item[] {
  if (items === undefined) return [];
  return typeof items === "object" && items?.[Symbol.iterator]
    ? [...items]
    : invalidOption(name, "a list", items);
}

/** The option as text. Anything but a path or a URL would be disallowed by every file, and so show nothing. */
export function urlOption(name: string, url: string | URL): string {
  const text = urlText(url);
  return text[0] === "/" || parseUrl(text)
    ? text
    : invalidOption(name, 'a URL, or a path that starts with "/"', url);
}
