import { describeError } from "../net/cause.js";
import type { CheckResult } from "./types.js";

const RETRY_MS = 1000;

/** Without the store there is no knowing whose turn it is, so nothing is fetched. */
export function storeFailure(error: unknown, now: number): CheckResult {
  const message = `the store is unavailable: ${describeError(error)}`;
  return { verdict: "retry-later", reason: "store-unavailable", retryAt: now + RETRY_MS, message };
}
