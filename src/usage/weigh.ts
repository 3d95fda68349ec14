import type { Explanation } from "../robots/types.js";
import { PURPOSES, type Signal, type Usage } from "./statements.js";

/** Whether a page's content may be used at all. A crawler that always fetches the home page still treats it as disallowed. */
export function isReadable({ allowed, reason }: Explanation): boolean {
  return allowed && reason !== "home-page";
}

/** Any refusal wins. Adds the deciding signal for each stated purpose to `reasons`. */
export function weighSignals(signals: readonly Signal[], mayGrant: boolean, reasons: string[]): Usage {
  const usage: Usage = { training: undefined, aiInput: undefined, search: undefined };
  if (signals.length === 0) return usage;
  for (const purpose of PURPOSES) {
    const deciding =
      signals.find(({ statement }) => statement[purpose] === "disallowed") ??
      signals.find(({ statement }) => mayGrant && statement[purpose]);
    if (!deciding) continue;
    usage[purpose] = deciding.statement[purpose];
    reasons.push(`${purpose}: ${usage[purpose]} by ${deciding.origin}`);
  }
  return usage;
}
