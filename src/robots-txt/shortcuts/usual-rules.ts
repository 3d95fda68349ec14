import { ASTERISK, DOLLAR, endsLine, PERCENT, SLASH } from "../codes.js";
import type { Lines } from "../lines.js";
import type { TrieBuilder } from "../trie-builder.js";
import { CLASSES, LITERAL } from "./raw-pattern.js";
import { valueStart } from "./scan.js";

/** No mode cuts a line this short. */
const SHORT_PATTERN = 16_000;

/** An upper-case escape of a byte that is not ASCII, which every mode leaves as it is. */
function isHighEscape(view: DataView, at: number): boolean {
  return (
    view.getUint8(at) === PERCENT &&
    hexValue(view.getUint8(at + 1)) >= 8 &&
    hexValue(view.getUint8(at + 2)) >= 0
  );
}

function hexValue(code: number): number {
  return code >= 48 && code <= 57 ? code - 48 : code >= 65 && code <= 70 ? code - 55 : -1;
}

/** Adds a rule straight from the file's bytes, if its pattern is written in normal form. */
export function addUsualRule(
  builder: TrieBuilder,
  lines: Lines,
  view: DataView,
  index: number,
  allow: boolean,
): boolean {
  const start = valueStart(lines, view, index);
  if (start < 0 || (view.getUint8(start) !== SLASH && view.getUint8(start) !== ASTERISK)) return false;
  let end = start;
  for (; ; end += 3) {
    while (CLASSES[view.getUint8(end)] === LITERAL) end++;
    if (!isHighEscape(view, end)) break;
  }
  const literalEnd = end;
  while (CLASSES[view.getUint8(end)]) end++;
  if (view.getUint8(end) === DOLLAR) end++;
  if (!endsLine(view.getUint8(end)) || end - start > SHORT_PATTERN) return false;
  // Google's reading of an index page takes the general way.
  if (allow && lines.dialect.indexAllowsDirectory && lines.raw(index).includes("index.htm")) return false;
  if (end === literalEnd) {
    // With no wildcard, anchor or query, the file's bytes are the trie's own codes.
    builder.reserve(end - start);
    builder.setRule(builder.insertRun(view, start, end), end - start, index + 1, allow, end - start);
  } else {
    const pattern = lines.text.slice(start, end);
    builder.add(pattern, index + 1, allow, pattern);
  }
  return true;
}
