// What the client's three parts, robots/, pacing/ and page/, hand to one another through client.ts.

import type { HeaderFields } from "../base/headers.js";
import type { Decision } from "../decide.js";
import { describeError } from "../http/cause.js";
import type { PageDirectives } from "../page/types.js";
import type { Usage } from "../usage/statements.js";
import type { CheckReason, CheckResult, TurnOptions } from "./types.js";

/** How a request went. Status 0 stands for a timeout or a network error. */
export interface Answer {
  readonly status: number;
  readonly headers?: HeaderFields | undefined;
}

/** How a host stands after an answer. */
export interface Outlook {
  /** Until its next turn. */
  readonly waitMs: number;
  readonly failingSince?: number | undefined;
}

/** One request's claim on a host. */
export interface Lease {
  /**
   * For a request that goes out some time after its turn began: waits out the pause after any other that has gone
   * meanwhile, and counts the next from now. Resolves to `retry-later` if that would take too long.
   */
  start(): Promise<CheckResult | undefined>;
  /** Keeps the answer for `release`, so that both reach the store in one update. */
  note(answer: Answer): void;
  /** Records the answer at once, while the body is still coming. */
  report(answer: Answer): Promise<Outlook>;
  /** Call while a long body is being read. */
  keepAlive(): void;
  /** Never rejects. */
  release(answer?: Answer): Promise<Outlook>;
}

/** What a response says about itself. */
export interface PageFacts {
  readonly headers?: HeaderFields | undefined;
  /** What `parseMetaRobots` or `parseMetaTags` returned. */
  readonly meta?: PageDirectives | undefined;
}

/** What the site's files say about a URL that they allow. */
export interface Clearance {
  readonly kind: "cleared";
  readonly result: CheckResult;
  /** The pause that the site asks for. */
  readonly crawlDelayMs: number;
  /** Set while an old copy of robots.txt stands in. */
  readonly failingSince: number | undefined;
  readonly decide: (page: PageFacts) => Decision;
}

export interface Refusal {
  readonly kind: "refused";
  readonly result: CheckResult;
}

/** A URL that may be requested now. */
export interface Admission {
  readonly kind: "admitted";
  readonly clearance: Clearance;
  readonly lease: Lease;
}

/** Checks a URL and waits for its turn. */
export type Admit = (url: URL, call: TurnOptions) => Promise<Admission | Refusal>;

export const NO_USAGE: Usage = Object.freeze({ training: undefined, aiInput: undefined, search: undefined });

export function disallowed(reason: CheckReason, message: string): CheckResult {
  return { verdict: "disallowed", reason, message, usage: NO_USAGE };
}

export function retryLater(
  reason: CheckReason,
  message: string,
  retryAt: number,
  failingSince?: number,
): CheckResult {
  const result = { verdict: "retry-later", reason, message, retryAt, usage: NO_USAGE } as const;
  return failingSince === undefined ? result : { ...result, failingSince };
}

const STORE_RETRY_MS = 1000;

/** Without the store there is no knowing whose turn it is, so nothing is fetched. */
export function storeFailure(error: unknown, now: number): CheckResult {
  return retryLater(
    "store-unavailable",
    `the store is unavailable: ${describeError(error)}`,
    now + STORE_RETRY_MS,
  );
}
