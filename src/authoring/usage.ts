import type { AgentRules } from "../robots/agent-rules.js";
import { robotsSignals } from "../usage/robots-signals.js";
import type { Usage } from "../usage/statements.js";
import { weighSignals } from "../usage/weigh.js";

/** What robots.txt alone says about the use of a URL. Nothing is granted for one that may not be read. */
export function usageOf(rules: AgentRules, url: string, mayRead: boolean): Usage {
  return weighSignals(robotsSignals(rules, url, mayRead), mayRead, []);
}
