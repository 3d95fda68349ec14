import { invalidOption, RobotsPolicyError } from "./errors.js";

/** The caller's options, or none for `undefined` and `null`. Throws for a name that is not among `names`. */
export function knownOptions<Options extends object>(
  options: Options | null | undefined,
  names: readonly (keyof Options & string)[],
): Partial<Options> {
  if (options === undefined || options === null) return {};
  // A URL, a buffer, a list or a promise in this place is an argument that has slipped.
  if (options.constructor !== Object && Object.prototype.toString.call(options) !== "[object Object]")
    invalidOption("The options", `an object with any of ${names.join(", ")}`, options);
  for (const name in options) if (!names.includes(name)) unknownOption(name.slice(0, 100), names);
  return options;
}

function unknownOption(name: string, names: readonly string[]): never {
  // The nearest name has the most pairs of letters in common.
  const pairs = name
    .toLowerCase()
    .split("")
    .map((letter, at, all) => letter + all[at + 1]);
  const shared = (known: string): number => pairs.filter((pair) => known.toLowerCase().includes(pair)).length;
  const [nearest] = names.toSorted((one, other) => shared(other) - shared(one) || one.length - other.length);
  const hint = nearest ? `; the nearest is "${nearest}"` : "";
  throw new RobotsPolicyError("invalid-option", `There is no option ${JSON.stringify(name)}${hint}`);
}

/** The option's value, which must be a whole number in this range. */
export function integerOption(
  name: string,
  value: number,
  least: number,
  most: number = Number.MAX_SAFE_INTEGER,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return invalidOption(name, `an integer ${range}`, value);
}

/** The option's value, which must be `true`, `false` or absent: the string "false" would count as true. */
export function booleanOption(name: string, value: boolean | undefined): boolean | undefined {
  return value === undefined || typeof value === "boolean" ? value : invalidOption(name, "a boolean", value);
}

/** Refuses an option that is given but is not a function, or not an object with these methods. */
export function requireCallable(name: string, value: unknown, ...methods: string[]): void {
  if (value === undefined) return;
  const members = methods.length > 0 ? methods.map((method) => Object(value)[method]) : [value];
  if (members.every((member) => typeof member === "function")) return;
  invalidOption(name, methods.length > 0 ? `an object with ${methods.join(", ")}` : "a function", value);
}
