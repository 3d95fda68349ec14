/** The longest URL that is checked, in characters. */
export const MAX_URL_LENGTH = 16_384;

// Matches up to the path of a URL that the WHATWG parser would accept and that no mode would respell:
// no punycode or numeric host, no dot segment, escape or fragment.
const UP_TO_PLAIN_PATH =
  /(?:https?:\/\/[a-z\d.]+(?:-[a-z\d.]+)*(?<=[g-wyz]|\.[a-z]+)(?::\d{1,4})?|(?!\/\/))(?=\/[\w~/?&=;+,:@!()-]*(?:\.(?<!\/\.)[\w~/?&=;+,:@!()-]*)*$)/y;

/** Where the path starts in a URL that is already in normal form, or -1 if it needs the full parser. */
export function plainPathStart(url: string): number {
  UP_TO_PLAIN_PATH.lastIndex = 0;
  return UP_TO_PLAIN_PATH.test(url) ? UP_TO_PLAIN_PATH.lastIndex : -1;
}

/** The URL, if it is valid and has a scheme that a robots.txt can govern. */
export function parseUrl(url: string | URL, base?: string): URL | undefined {
  try {
    const parsed = new URL(url, base);
    return /^(?:https?|ftp):$/.test(parsed.protocol) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The path and query as a browser would send them. */
export function parsedPath(url: string): string | undefined {
  // A base URL would turn "//x" into a host.
  const href = parseUrl(url[0] === "/" ? `http://h${url}` : url)?.href;
  // `pathname + search` would lose a bare "?".
  return href?.slice(href.indexOf("/", href.indexOf("//") + 2)).split("#", 1)[0];
}

/** Beyond the RFC (Google): the URL is not parsed; its path starts at the first `/`, `?` or `;` after the host. */
export function writtenPath(url: string): string {
  const path = /^(?:\/\/)?(?:[^/?;#]*:\/\/)?[^/?;#]*\/?([^#]*)/.exec(url)?.[1] ?? "";
  // No pattern holds these characters, and the rule index gives their codes other meanings.
  return `/${path.replace(/[\0\n\r\x80-\uffff]/g, "\ufffd")}`;
}
