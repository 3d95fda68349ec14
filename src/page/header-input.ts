import { type HeaderFields, pairRawHeaders } from "../base/headers.js";

/** A Fetch `Response`, Node's `IncomingMessage`, or the response of another HTTP stack. */
export interface HasHeaders {
  readonly headers: HeaderFields | (() => HeaderFields);
}

/** One `X-Robots-Tag` value, its separate lines, all of a response's headers in any usual form, or the response. */
export type HeaderInput = string | readonly string[] | HeaderFields | HasHeaders | null | undefined;

export const X_ROBOTS_TAG = "x-robots-tag";
/** The headers that we read, and some that nearly every response has. No rule or crawler is called by these names. */
const HEADER_NAME =
  /^\s*(?:x-robots-tag|tdm-reservation|content-[\w-]+|accept-ranges|cache-control|connection|date|server|transfer-encoding)\s*(?::|$)/i;

/** A line of an unknown header is read as rules with a prefix that is nobody's name. */
function readLine(line: string): [string, string] {
  const name = HEADER_NAME.exec(line)?.[0];
  return name ? [name.replace(/[\s:]/g, ""), line.slice(name.length)] : [X_ROBOTS_TAG, line];
}

/** Whatever form the caller's headers have, as fields that can be looked up. */
export function toHeaderFields(input: NonNullable<HeaderInput>): HeaderFields {
  if (typeof input === "string") {
    const lines = input.split(/[\r\n]+/);
    if (!lines.some((line) => HEADER_NAME.test(line))) return { [X_ROBOTS_TAG]: input };
    // A single line is read like the value alone, in which lines may have been joined.
    return lines.length > 1 ? lines.map(readLine) : Object.fromEntries(lines.map(readLine));
  }
  if (Array.isArray(input) && typeof input[0] === "string") {
    const isRaw = input.some(
      (name, index) => index % 2 === 0 && HEADER_NAME.test(name) && !name.includes(":"),
    );
    return isRaw ? pairRawHeaders(input) : input.map(readLine);
  }
  const { headers, headersDistinct = headers } = input as Partial<HasHeaders> & {
    headersDistinct?: HeaderFields;
  };
  if (typeof headers === "function") return headers.call(input);
  // In a record, "headers" could only be the name of a header.
  return (
    typeof headers === "object" && typeof Object(headers)[0] !== "string" ? headersDistinct : input
  ) as HeaderFields;
}
