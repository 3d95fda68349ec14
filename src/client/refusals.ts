// The forms in which a caller learns that a request was not sent.

import { RobotsPolicyError } from "../base/errors.js";
import { printable } from "../base/text.js";
import { MAX_URL_LENGTH } from "../base/url.js";
import type { Decision } from "../decide.js";
import { RefusedAddress } from "../http/address-guard.js";
import type { Purpose } from "../usage/statements.js";
import { disallowed, NO_USAGE } from "./admission.js";
import type { CheckResult, FetchResult } from "./types.js";

const UNUSABLE_ADDRESS = /^(?:invalid-url|url-too-long|needs-allowPrivate)$/;

export function unusableUrl(text: string): CheckResult {
  return text.length > MAX_URL_LENGTH
    ? { verdict: "disallowed", reason: "url-too-long", usage: NO_USAGE }
    : disallowed("invalid-url", `not an absolute HTTP(S) URL: ${printable(text)}`);
}

/** The result for a use that the site refuses; `undefined` if it does not. */
export function usageRefusal(
  { usage, reasons }: Pick<Decision, "usage" | "reasons">,
  purpose: Purpose | undefined,
): CheckResult | undefined {
  if (!purpose || usage[purpose] !== "disallowed") return undefined;
  const message = reasons.find((reason) => reason.startsWith(`${purpose}:`)) ?? `${purpose}: disallowed`;
  return { ...disallowed("usage-refused", message), usage };
}

export function notFetched(url: string, result: CheckResult): FetchResult {
  const { verdict, usage: _, ...grounds } = result;
  const outcome = UNUSABLE_ADDRESS.test(grounds.reason) ? "failed" : verdict;
  return { outcome, ...grounds, url } as FetchResult;
}

export function refusalError(url: string, result: CheckResult): RobotsPolicyError {
  const { verdict, message, usage: _, ...details } = result;
  const { rule, reason } = details;
  const cause =
    message ?? (rule ? `robots.txt line ${rule.line}, Disallow: ${printable(rule.pattern)}` : reason);
  const [code, words] =
    verdict === "retry-later"
      ? ([verdict, "must wait"] as const)
      : (["disallowed", "is disallowed"] as const);
  return new RobotsPolicyError(code, `${printable(url)} ${words}: ${cause}`, { url, ...details });
}

/** The guard's error as a caller knows it; any other as it is. */
export function asRefusal(url: string, error: unknown): unknown {
  return error instanceof RefusedAddress
    ? refusalError(url, disallowed("needs-allowPrivate", error.message))
    : error;
}
