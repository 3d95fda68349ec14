import { PURPOSES, type Signal, type Usage } from "./statements.js";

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
