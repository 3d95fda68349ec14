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
