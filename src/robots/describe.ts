import { printable } from "../base/text.js";
import type { Explanation, Reason } from "./types.js";

const WORDING: Readonly<Record<Exclude<Reason, "rule">, string>> = {
  "no-matching-rule": "no rule matches",
  "no-matching-group": "no group applies to this agent",
  "robots-txt": "robots.txt itself is always allowed",
  "home-page": "this crawler always reads the home page",
  "invalid-url": "neither a path nor a valid HTTP(S) or FTP URL",
  "url-too-long": "the URL is longer than 16 KiB",
  "too-complex": "the rules take too much work for this URL",
};

/** Why a verdict fell as it did, in words: "line 2, Disallow: /cart". */
export function describeExplanation({ reason, rule }: Explanation): string {
  if (!rule) return WORDING[reason as Exclude<Reason, "rule">];
  return `line ${rule.line}, ${rule.type === "allow" ? "Allow" : "Disallow"}: ${printable(rule.pattern)}`;
}
