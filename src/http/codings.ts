import { printable } from "../base/text.js";

const CODINGS = ["gzip", "deflate", "br", "zstd"] as const;
export type Coding = (typeof CODINGS)[number];

/** Each layer costs a decoder, and real servers stack two at most. */
const MAX_CODINGS = 5;

/** `identity`, and the charsets and mail encodings that servers put in this header by mistake. */
const NO_CODING =
  /^(?:identity|none|binary|[78]bit|(?:aws-)?chunked|text|plain|utf-?8|(?:us-)?ascii|iso-8859-\d+|windows-\d+|)$/;

export function undecodable(header: string): Error {
  return new Error(`the body has Content-Encoding ${printable(header)}, which cannot be decoded here`);
}

/** RFC 9110 §8.4: the codings in the order that they were applied. Throws for one that is not known. */
export function readCodings(header: string): Coding[] {
  const names = header
    .toLowerCase()
    .split(",")
    .map((name) => name.trim().replace(/^x-gzip$/, "gzip"))
    .filter((name) => !NO_CODING.test(name));
  const codings = names.flatMap((name) => CODINGS.filter((coding) => coding === name));
  if (codings.length < names.length || codings.length > MAX_CODINGS) throw undecodable(header);
  return codings;
}
