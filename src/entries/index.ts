export type { LintCode, LintFinding, Severity } from "../authoring/lint/findings.js";
export { lintFileFormat, lintRobotsTxt } from "../authoring/lint/lint.js";
export { type Agent, type AgentProfile, productToken } from "../base/agent.js";
export { type ErrorCode, type ErrorDetails, RobotsPolicyError } from "../base/errors.js";
export type { HeaderFields, HeaderValue } from "../base/headers.js";
export type { BodyInput } from "../base/text.js";
export { type DecideInput, type Decision, decide } from "../decide.js";
export { parseXRobotsTag } from "../page/header.js";
export type { HasHeaders, HeaderInput } from "../page/header-input.js";
export { isFollowable } from "../page/links.js";
export { type MetaOptions, parseMetaRobots } from "../page/meta-robots.js";
export { type MetaTag, parseMetaTags } from "../page/meta-tags.js";
export type { Directive, ImagePreview, PageDirectives } from "../page/types.js";
export type { AgentRules } from "../robots/agent-rules.js";
export { describeExplanation } from "../robots/describe.js";
export {
  type CleanParam,
  type Extensions,
  type Located,
  type RequestRate,
  readExtensions,
  type TimeWindow,
} from "../robots/extensions.js";
export { parseRobotsTxt, type RobotsTxt } from "../robots/robots-txt.js";
export type { Group, OtherRecord, Rule } from "../robots/syntax/groups.js";
export type { Mode } from "../robots/syntax/modes.js";
export type { ParseOptions } from "../robots/syntax/source.js";
export type { AgentOptions, Explanation, Reason } from "../robots/types.js";
export type { Preference, Purpose, Usage } from "../usage/statements.js";
