/** Codes are stable; the wording of messages is not. */
export type ErrorCode =
  | "invalid-argument"
  | "invalid-option"
  | "invalid-agent"
  | "wrong-origin"
  | "disallowed"
  | "retry-later"
  | "incomplete-sitemap";

/** Why a request was not sent, for the codes `disallowed` and `retry-later`. */
export interface ErrorDetails {
  readonly url?: string;
  readonly reason?: string;
  readonly rule?: { readonly type: "allow" | "disallow"; readonly pattern: string; readonly line: number };
  /** When to ask again, in milliseconds since 1970. */
  readonly retryAt?: number;
  /** When the site began to fail, if it is failing. */
  readonly failingSince?: number;
}

/** A mistake in the calling program, or a refusal in a place where no result could carry it. */
export class RobotsPolicyError extends Error implements ErrorDetails {
  override readonly name: string = "RobotsPolicyError";
  readonly code: ErrorCode;
  declare readonly url?: string;
  declare readonly reason?: string;
  declare readonly rule?: NonNullable<ErrorDetails["rule"]>;
  declare readonly retryAt?: number;
  declare readonly failingSince?: number;

  constructor(code: ErrorCode, message: string, details?: ErrorDetails) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
  if (Object(value) !== value) return String(value);
  const type = (value as object).constructor?.name;
  return type && type !== "Object" ? `an instance of ${type}` : typeof value;
}

/** Throws "`subject` must be `expected`, got `value`". */
export function throwMistake(code: ErrorCode, subject: string, expected: string, value: unknown): never {
  throw new RobotsPolicyError(code, `${subject} must be ${expected}, got ${show(value)}`);
}

export function invalidArgument(subject: string, expected: string, value: unknown): never {
  throwMistake("invalid-argument", subject, expected, value);
}

export function invalidOption(name: string, expected: string, value: unknown): never {
  throwMistake("invalid-option", name, expected, value);
}
