import { refuse } from "./errors.js";

/** The option's value, which must be a whole number in this range. */
export function integerOption(
  name: string,
  value: number,
  least: number,
  most: number = Number.MAX_SAFE_INTEGER,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return refuse("invalid-option", name, `an integer ${range}`, value);
}

/** Refuses an option that is given but is not a function, or not an object with these methods. */
export function requireCallable(name: string, value: unknown, ...methods: string[]): void {
  if (value === undefined) return;
  const members = methods.length > 0 ? methods.map((method) => Object(value)[method]) : [value];
  if (members.every((member) => typeof member === "function")) return;
  refuse(
    "invalid-option",
    name,
    methods.length > 0 ? `an object with ${methods.join(", ")}` : "a function",
    value,
  );
}
