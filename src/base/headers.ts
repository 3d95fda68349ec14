import { invalidArgument } from "./errors.js";

export type HeaderValue = string | number | readonly string[] | null | undefined;

/** A `Headers` object, Node's `headers` or `headersDistinct` record, a `Map`, or name and value pairs. */
export type HeaderFields =
  | { get(name: string): HeaderValue }
  | Readonly<Record<string, HeaderValue>>
  | readonly (readonly [string, string])[];

function asText(value: HeaderValue): string | readonly string[] {
  return Array.isArray(value) ? value : String(value ?? "");
}

function entriesOf(fields: HeaderFields): readonly (readonly [string, HeaderValue])[] {
  if (!(Symbol.iterator in fields)) return Object.entries(fields);
  const entries = [...(fields as Iterable<[string, HeaderValue]>)];
  for (const entry of entries) {
    if (!Array.isArray(entry) || typeof entry[0] !== "string")
      invalidArgument("Each header", "a name and a value", entry);
  }
  return entries;
}

/** The header with this lower-case name: its separate lines, or a string in which lines may have been joined. */
export function headerValue(fields: HeaderFields, name: string): string | readonly string[] {
  if (Object(fields) !== fields || typeof fields === "function" || "then" in fields)
    invalidArgument("headers", "a Headers object or a record", fields);
  // A Map has `get` too, but does not ignore case.
  if ("get" in fields && typeof fields.get === "function" && !("size" in fields))
    return asText(fields.get(name));
  const values = entriesOf(fields)
    .filter(([key]) => key.toLowerCase() === name)
    .map(([, value]) => asText(value));
  return Array.isArray(fields) || values.length !== 1
    ? values.flat()
    : (values[0] as string | readonly string[]);
}

export function joinedHeader(fields: HeaderFields, name: string): string {
  const value = headerValue(fields, name);
  return typeof value === "string" ? value : value.join(", ");
}

/** Node's `rawHeaders`, in which names and values alternate, as pairs. */
export function pairRawHeaders(raw: readonly string[]): [string, string][] {
  return raw.flatMap((name, index): [string, string][] => (index % 2 ? [] : [[name, raw[index + 1] ?? ""]]));
}
