export { type Agent, productToken } from "./agent.js";
export { type DecideInput, type Decision, decide } from "./decide.js";
export { type ErrorCode, RobotsPolicyError } from "./errors.js";
export type { LintCode, LintFinding, Severity } from "./lint/findings.js";
export { lintRobotsTxt } from "./lint/lint.js";
export { type HeaderInput, parseXRobotsTag } from "./page/header.js";
export { isFollowable } from "./page/links.js";
export { parseMetaRobots } from "./page/meta-robots.js";
export { type MetaTag, parseMetaTags } from "./page/meta-tags.js";
export type { Directive, PageDirectives } from "./page/types.js";
export type { AgentRules } from "./robots-txt/agent-rules.js";
export {
  type CleanParam,
  type Extensions,
  type RequestRate,
  readExtensions,
  type TimeWindow,
} from "./robots-txt/extensions.js";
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
export type { Usage } from "./usage/statements.js";
