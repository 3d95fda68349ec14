import { invalidArgument } from "./errors.js";

/** The longest URL that is checked, in characters. */
export const MAX_URL_LENGTH = 16_384;

/** A caller's URL argument as text. */
export function urlText(url: string | URL): string {
  return typeof url === "string" ? url : (url?.href ?? invalidArgument("The URL", "a URL", url));
}

/** The URL, if it is valid and has a scheme that a robots.txt can govern. */
export function parseUrl(url: string | URL, base?: string): URL | undefined {
  const parsed = URL.parse(url, base);
  return parsed && /^(?:https?|ftp):$/.test(parsed.protocol) ? parsed : undefined;
}

/** The path and query as a browser would send them, then normalised. */
export function parsedPath(url: string, normalise: (path: string) => string): string | undefined {
  // A base URL would turn "//x" into a host.
  const href = parseUrl(url[0] === "/" ? `http://h${url}` : url)?.href;
  // `pathname + search` would lose a bare "?".
  return href && normalise(href.replace(/^.*?\/\/[^/]*|#.*/g, ""));
}

/** Beyond the RFC (Google): the URL is not parsed; its path starts at the first `/`, `?` or `;` after the host. */
export function writtenPath(url: string): string {
  const path = /^(?:\/\/)?(?:[^/?;#]*:\/\/)?[^/?;#]*\/?([^#]*)/.exec(url)?.[1] ?? "";
  // No pattern holds these characters, and the rule index gives their codes other meanings.
  return `/${path.replace(/[\0\n\r\x80-\uffff]/g, "\ufffd")}`;
}
