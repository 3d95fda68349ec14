import type { Rule } from "./syntax/groups.js";

export interface AgentOptions {
  /** Whether the `*` group applies when no group names the agent. @default true, or what the agent's profile says */
  wildcardGroup?: boolean | undefined;
}

export type Reason =
  | "rule"
  | "no-matching-rule"
  | "no-matching-group"
  | "robots-txt"
  | "home-page"
  | "invalid-url"
  | "url-too-long"
  | "too-complex";

export interface Explanation {
  readonly allowed: boolean;
  readonly reason: Reason;
  /** The deciding line, when `reason` is `rule`. */
  readonly rule?: Rule;
}
