import { integerOption, requireCallable } from "../base/options.js";
import { LONGEST_TIMER_MS } from "../net/abort.js";
import type { CommonOptions, Finding, FindingReason } from "./types.js";

export function readCommonOptions({ now, timeoutMs = 5000 }: CommonOptions): Required<CommonOptions> {
  requireCallable("now", now);
  return {
    now: now ?? (() => Date.now()),
    timeoutMs: integerOption("timeoutMs", timeoutMs, 1, LONGEST_TIMER_MS),
  };
}

export function finding(result: Finding["result"], reason: FindingReason, message: string): Finding {
  return { result, reason, message };
}

/** Any pass verifies, and a failure stands only if nothing is in doubt. */
export function strongest(findings: readonly Finding[]): Finding | undefined {
  for (const result of ["pass", "inconclusive", "fail"]) {
    const found = findings.find((candidate) => candidate.result === result);
    if (found) return found;
  }
  return findings[0];
}
