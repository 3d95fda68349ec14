import type { BodyInput } from "../../base/text.js";
import { isTemporary } from "../../http/status.js";
import type { Mode } from "../../robots/syntax/modes.js";

export type RobotsAccess =
  "parse" | "not-modified" | "redirect" | "allow-all" | "disallow-all" | "unreachable";

/**
 * What the status of a robots.txt response means. Pass 0 for a timeout or a network error.
 * @example robotsAccess(503) // "unreachable"
 */
export function robotsAccess(status: number, mode: Mode = "rfc9309"): RobotsAccess {
  // RFC 9309 §2.3.1.4. Beyond the RFC: 408 and 429 say "not now", not "no file".
  // RFC 9110 §15.5.8: 407 comes from a proxy, and says nothing of the site.
  if (isTemporary(status) || status === 407) return "unreachable";
  // RFC 9309 §2.3.1.1, §2.3.1.2.
  if (status < 300) return "parse";
  if (status < 400) return status === 304 ? "not-modified" : "redirect";
  // 1996 draft §3.1: a file that is refused forbids everything. RFC 9309 §2.3.1.3: it forbids nothing.
  return mode === "legacy" && (status === 401 || status === 403) ? "disallow-all" : "allow-all";
}

/**
 * The file that a response stands for: its body after a 2xx, and otherwise one that allows or forbids everything.
 * @example effectiveRobotsTxt(404, "<h1>Not found</h1>") // ""
 */
export function effectiveRobotsTxt<Body extends BodyInput>(
  status: number,
  body: Body,
  mode?: Mode,
): Body | string {
  const access = robotsAccess(status, mode);
  if (access === "parse") return body;
  // RFC 9309 §2.3.1.4: while the file is unreachable, nothing may be fetched.
  return access === "allow-all" ? "" : "User-agent: *\nDisallow: /";
}
