import { printable } from "../base/text.js";

/** An error in one line. `fetch` hides the useful part in `cause`. */
export function describeError(error: unknown): string {
  const { message, code, cause } = (error ?? {}) as {
    message?: string;
    code?: unknown;
    cause?: { message?: string };
  };
  return printable([message || String(code ?? error), cause?.message].filter(Boolean).join(": "), 400);
}
