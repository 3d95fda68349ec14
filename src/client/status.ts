import type { BodyInput } from "../base/text.js";
import type { Mode } from "../robots/syntax/modes.js";

export type RobotsAccess =
  "parse" | "not-modified" | "redirect" | "allow-all" | "disallow-all" | "unreachable";

/** The server is in trouble, or asks for a rest: trying again later may work. Status 0 is a failed request. */
export function isTemporary(status: number): boolean {
  return !(status >= 200 && status < 500) || status === 408 || status === 429;
}

/**
 * What the status of a robots.txt response means. Pass 0 for a timeout or a network error.
 * @example robotsAccess(503) // "unreachable"
 */
export function robotsAccess(status: number, mode: Mode = "rfc9309"): RobotsAccess {
  // RFC 9309 §2.3.1.4. Beyond the RFC: 408 and 429 say "not now", not "no file".
  if (isTemporary(status)) return "unreachable";
  // RFC 9309 §2.3.1.1, §2.3.1.2.
  if (status < 300) return "parse";
  if (status < 400) return status === 304 ? "not-modified" : "redirect";
  // 1996 draft §3.1: a file that is refused forbids everything. RFC 9309 §2.3.1.3: it forbids nothing.
  return mode === "legacy" && (status === 401 || status === 403) ? "disallow-all" : "allow-all";
}

/** The file that a response stands for: its body, unless its status forbids everything. */
export function effectiveFile(status: number, body: BodyInput, mode: Mode): BodyInput {
  return robotsAccess(status, mode) === "disallow-all" ? "User-agent: *\nDisallow: /" : body;
}
