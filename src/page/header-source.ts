import { refuse } from "../errors.js";

type HeaderValue = string | number | readonly string[] | null | undefined;

/** A `Headers` object, Node's `headers` or `headersDistinct` record, or name and value pairs. */
export type HeaderFields =
  | { get(name: string): HeaderValue }
  | Readonly<Record<string, HeaderValue>>
  | readonly (readonly [string, string])[];

/** One header: its separate lines, or a string in which lines may have been joined. */
export function headerValue(fields: HeaderFields, name: string): string | readonly string[] {
  if (Object(fields) !== fields)
    refuse("invalid-argument", "headers", "a Headers object or a record", fields);
  if ("get" in fields && typeof fields.get === "function") return asText(fields.get(name));
  const pairs: readonly (readonly [string, HeaderValue])[] = Array.isArray(fields)
    ? fields
    : Object.entries(fields);
  const values = pairs.filter(([key]) => key.toLowerCase() === name).map(([, value]) => asText(value));
  return Array.isArray(fields) || values.length !== 1
    ? values.flat()
    : (values[0] as string | readonly string[]);
}

export function joinedHeader(fields: HeaderFields, name: string): string {
  const value = headerValue(fields, name);
  return typeof value === "string" ? value : value.join(", ");
}

function asText(value: HeaderValue): string | readonly string[] {
  return Array.isArray(value) ? value : String(value ?? "");
}
