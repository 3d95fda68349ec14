export { type Agent, productToken } from "./agent.js";
export { type ErrorCode, RobotsPolicyError } from "./errors.js";
export type { AgentRules } from "./robots-txt/agent-rules.js";
export { parseRobotsTxt, type RobotsTxt } from "./robots-txt/robots-txt.js";
export type {
  AgentOptions,
  Explanation,
  Group,
  Mode,
  OtherRecord,
  ParseOptions,
  Reason,
  Rule,
} from "./robots-txt/types.js";
