/** Codes are stable; the wording of messages is not. */
export type ErrorCode = "invalid-argument" | "invalid-option" | "invalid-agent" | "wrong-origin";

/** A mistake in the calling program. Nothing that a site sends raises it. */
export class RobotsPolicyError extends Error {
  override readonly name: string = "RobotsPolicyError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Throws "`subject` must be `expected`, got `value`". */
export function refuse(code: ErrorCode, subject: string, expected: string, value: unknown): never {
  const shown =
    typeof value === "string"
      ? JSON.stringify(value.slice(0, 200))
      : Object(value) === value
        ? typeof value
        : value;
  throw new RobotsPolicyError(code, `${subject} must be ${expected}, got ${shown}`);
}
