import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { type BodyInput, decodeUtf8 } from "../../base/text.js";
import { isRule, Kind } from "../../robots/syntax/fields.js";
import type { Lines } from "../../robots/syntax/lines.js";
import { dialectOf } from "../../robots/syntax/modes.js";
import type { Source } from "../../robots/syntax/source.js";
import type { Report } from "./findings.js";

const SAVE_AS_UTF8 = "Save the file as UTF-8.";

function checkGoogleLimit(lines: Lines, report: Report): void {
  const { maxBytes } = dialectOf("google");

  for (let index = 0; index < lines.count; index++) {
    if (
      (lines.scanned.starts[index + 1] as number) <= maxBytes ||
      !(isRule(lines.kindOf(index)) || lines.kindOf(index) === Kind.Agent)
    )
      continue;
    report(
      "past-google-limit",
      index + 1,
      "Google reads only the first 500 KiB, so it ignores the rules from here on. Shorten the file, for example with wildcards.",
    );
    return;
  }
}

/** Faults of the file as a whole. Returns false if it is not plain text, so that its odd lines need no findings each. */
export function checkFile(body: BodyInput, { lines, truncated }: Source, report: Report): boolean {
  const text = typeof lines.content === "string" ? lines.content : decodeUtf8(lines.content);
  if (truncated) {
    report(
      "past-max-bytes",
      Math.max(lines.count, 1),
      "The file is longer than the size limit, and nothing after this line is read. Shorten it.",
    );
  }
  checkGoogleLimit(lines, report);
  if (/\0[a-z]\0[a-z]\0[a-z]\0/i.test(text)) {
    report(
      "utf-16",
      1,
      `Every other byte is a NUL, as in UTF-16 without a byte order mark, so crawlers find no rules there. ${SAVE_AS_UTF8}`,
    );
    return false;
  }
  if (typeof body !== "string" && getBOMEncoding(body)?.startsWith("utf-16")) {
    report(
      "utf-16",
      1,
      `The file is UTF-16, in which Google and most other crawlers find no rules. ${SAVE_AS_UTF8}`,
    );
  }
  for (let index = 0, count = text.includes("\ufffd") ? lines.count : 0; index < count; index++) {
    if (!decodeUtf8(lines.bytesOf(index)).includes("\ufffd")) continue;
    report(
      "invalid-utf-8",
      index + 1,
      `This line has bytes that are not UTF-8, and a pattern with them matches no real URL. ${SAVE_AS_UTF8}`,
    );
  }
  if (!/^\s*<(?:!doctype|!--|\?xml|html|head|body|meta|title|script|div|h1|pre)/i.test(text)) return true;
  report(
    "html-page",
    1,
    "This is an HTML page, not a robots.txt. Serve plain text at /robots.txt, or status 404 if there are no rules.",
  );
  return false;
}
