export type { LintCode, LintFinding, Severity } from "../authoring/lint/findings.js";
export { lintFileFormat, lintRobotsTxt } from "../authoring/lint/lint.js";
export { type Agent, productToken } from "../base/agent.js";
export { type ErrorCode, RobotsPolicyError } from "../base/errors.js";
export { type DecideInput, type Decision, decide } from "../decide.js";
export { type HeaderInput, parseXRobotsTag } from "../page/header.js";
export { isFollowable } from "../page/links.js";
export { parseMetaRobots } from "../page/meta-robots.js";
export { type MetaTag, parseMetaTags } from "../page/meta-tags.js";
export type { Directive, PageDirectives } from "../page/types.js";
export type { AgentRules } from "../robots/agent-rules.js";
export { describeExplanation } from "../robots/describe.js";
export {
  type CleanParam,
  type Extensions,
  type RequestRate,
  readExtensions,
  type TimeWindow,
} from "../robots/extensions.js";
export { parseRobotsTxt, type RobotsTxt } from "../robots/robots-txt.js";
export type { Group, OtherRecord, Rule } from "../robots/syntax/groups.js";
export type { Mode } from "../robots/syntax/modes.js";
export type { ParseOptions } from "../robots/syntax/source.js";
export type { AgentOptions, Explanation, Reason } from "../robots/types.js";
export type { Usage } from "../usage/statements.js";
