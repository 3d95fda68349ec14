import type { Finding, FindingReason } from "./types.js";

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
