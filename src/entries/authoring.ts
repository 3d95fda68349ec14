export { type AuditOptions, type AuditRow, auditRobotsTxt } from "../authoring/audit.js";
export { diffRobotsTxt } from "../authoring/diff/diff.js";
export type { DiffOptions, RecordChange, RobotsDiff, VerdictChange } from "../authoring/diff/types.js";
export { lintWithCrawlers } from "../authoring/known-names.js";
export type { GroupPolicy, RobotsPolicy } from "../authoring/write/policy.js";
export { writeRobotsTxt } from "../authoring/write/write.js";
