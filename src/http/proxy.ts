import { RobotsPolicyError } from "../base/errors.js";
import type { ProxyOption } from "./types.js";

function hasValidEscapes(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function proxyUrl(address: unknown): string {
  const url = typeof address === "string" || address instanceof URL ? URL.parse(address) : null;
  // An unescaped "/", "?" or "#" in a password ends the host early, and leaves the rest where messages show it.
  const isProxy = url && /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === "/";
  if (isProxy && hasValidEscapes(`${url.username}:${url.password}`)) return url.href;
  // Unlike other mistakes this does not name the value, which may hold a password.
  throw new RobotsPolicyError(
    "invalid-option",
    "proxy must be a URL such as http://user:password@host:3128, with its password percent-encoded, or a function that gives one",
  );
}

/** The option, checked as far as it can be before a request. */
export function readProxy(option: ProxyOption | undefined): ProxyOption | undefined {
  return option === undefined || typeof option === "function" ? option : proxyUrl(option);
}

/** The proxy's URL for this request, or `undefined` for a direct connection. */
export async function chooseProxy(option: ProxyOption, url: URL): Promise<string | undefined> {
  if (typeof option !== "function") return String(option);
  const address = await option(new URL(url));
  return address ? proxyUrl(address) : undefined;
}
