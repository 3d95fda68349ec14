import type { Directive } from "./types.js";
import { TDM_RESERVATION } from "./vocabulary.js";

/** A known rule and its carrier, for a reason: "noindex in the robots meta tag". */
export function describeDirective({ name, agent, source }: Directive): string {
  if (source === "header") return `${name} in the X-Robots-Tag header${agent ? ` for ${agent}` : ""}`;
  return name === TDM_RESERVATION ? `the ${name} meta tag` : `${name} in the ${agent ?? "robots"} meta tag`;
}
