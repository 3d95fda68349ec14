import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { asBytes, type BodyInput, decodeUtf8 } from "../../base/text.js";
import { isRule, Kind } from "../../robots/syntax/fields.js";
import { foreignFormat } from "../../robots/syntax/formats.js";
import type { Lines } from "../../robots/syntax/lines.js";
import { dialectOf } from "../../robots/syntax/modes.js";
import type { Source } from "../../robots/syntax/source.js";
import type { Report } from "./findings.js";

const SAVE_AS_UTF8 = "Save the file as plain UTF-8 text.";

function textOf({ content }: Lines): string {
  return typeof content === "string" ? content : decodeUtf8(content);
}

/** Faults of the file as a whole. Unless it is `text`, its odd lines need no findings each. */
export function checkFile(
  body: BodyInput,
  { lines, truncated }: Source,
  report: Report,
): "text" | "mixed" | "binary" {
  const text = textOf(lines);
  if (truncated) {
    report(
      "past-max-bytes",
      Math.max(lines.count, 1),
      "The file is longer than the size limit, and nothing after this line is read. Shorten it.",
    );
  }
  const format = foreignFormat(text);
  const lacksBom = format === "UTF-16";
  if (lacksBom || (typeof body !== "string" && getBOMEncoding(asBytes(body, 3))?.startsWith("utf-16"))) {
    report(
      "utf-16",
      1,
      `The file is UTF-16${lacksBom ? " without a byte order mark" : ""}, in which most crawlers find no rules. ${SAVE_AS_UTF8}`,
    );
    if (lacksBom) return "mixed";
  }
  if (/^\s*<(?:!doctype|!--|\?xml|html|head|body|meta|title|script|div|h1|pre)/i.test(text)) {
    report(
      "html-page",
      1,
      "This is an HTML page, not a robots.txt. Serve plain text at /robots.txt, or status 404 if there are no rules.",
    );
    return "mixed";
  }
  // NUL bytes at the end of a text are only padding.
  if (!format && (lines.agentLines.length > 0 || !/^%PDF-|^\0|[\x01-\b\x0e-\x19]|\0\s*[^\0\s]/.test(text)))
    return "text";
  report("binary-file", 1, `This is ${format ?? "binary"} data, not a robots.txt. ${SAVE_AS_UTF8}`);
  return "binary";
}

/** Bytes that other crawlers do not reach, or cannot decode. */
export function checkOctets(lines: Lines, report: Report): void {
  const { maxBytes } = dialectOf("google");
  const isDamaged = textOf(lines).includes("\ufffd");
  let wasPastLimit = false;
  for (let index = 0; index < lines.count; index++) {
    if (isDamaged && decodeUtf8(lines.bytesOf(index)).includes("\ufffd")) {
      report(
        "invalid-utf-8",
        index + 1,
        `This line has bytes that are not UTF-8. In a pattern, each matches only its own escape, such as %E9. ${SAVE_AS_UTF8}`,
      );
    }
    const kind = lines.kindOf(index);
    const isPastLimit = (lines.scanned.starts[index + 1] as number) > maxBytes;
    if (wasPastLimit || !isPastLimit || !(isRule(kind) || kind === Kind.Agent)) continue;
    wasPastLimit = true;
    report(
      "past-google-limit",
      index + 1,
      "Google reads only the first 500 KiB, so it ignores the rules from here on. Shorten the file.",
    );
  }
}
