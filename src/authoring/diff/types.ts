import type { Agent } from "../../base/agent.js";
import type { Rule } from "../../robots/syntax/groups.js";
import type { Mode } from "../../robots/syntax/modes.js";
import type { Reason } from "../../robots/types.js";
import type { Preference, Purpose } from "../../usage/statements.js";

export interface DiffOptions {
  /** Compare only these. @default `*`, and each agent that either file names */
  agents?: readonly Agent[] | undefined;
  /** Compare only these paths or URLs. @default examples found from the rules */
  urls?: Iterable<string | URL> | undefined;
  /** @default a profile's own mode, or else "rfc9309" */
  mode?: Mode | undefined;
  /** Look each name up with `findCrawler`, and use the profile that is found. @default false */
  profiles?: boolean | undefined;
}

export interface VerdictChange {
  /** The name, or the first name of a chain or a profile. */
  readonly agent: string;
  readonly url: string;
  /** Whether the URL was allowed, and whether it is now. */
  readonly before: boolean;
  readonly after: boolean;
  /** Why the new file gives its verdict, and its deciding rule if it has one. */
  readonly reason: Reason;
  readonly rule?: Rule;
  /** The rule that decided in the old file, if one did. */
  readonly previousRule?: Rule;
}

export type RecordChange =
  | {
      readonly kind: "crawl-delay";
      readonly agent: string;
      readonly before: number | undefined;
      readonly after: number | undefined;
    }
  | {
      readonly kind: "usage";
      readonly agent: string;
      readonly url: string;
      readonly use: Purpose;
      readonly before: Preference | undefined;
      readonly after: Preference | undefined;
    }
  | { readonly kind: "sitemap"; readonly url: string; readonly before: boolean; readonly after: boolean };

export interface RobotsDiff {
  /** Each was confirmed by the matcher. */
  readonly changes: readonly VerdictChange[];
  /** Whether each agent that gains or loses a URL is sure to have an example of that among `changes`. */
  readonly exact: boolean;
  /** False if the files took too much work, so that some agents were not compared. */
  readonly complete: boolean;
  readonly records: readonly RecordChange[];
}
