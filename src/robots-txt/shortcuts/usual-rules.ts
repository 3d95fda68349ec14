import { ASTERISK, DOLLAR, endsLine, SLASH } from "../codes.js";
import type { Lines } from "../lines.js";
import type { TrieBuilder } from "../trie-builder.js";
import { CLASSES, LITERAL } from "./raw-pattern.js";
import { valueStart } from "./scan.js";

/** No mode cuts a line this short. */
const SHORT_PATTERN = 16_000;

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
  while (CLASSES[view.getUint8(end)] === LITERAL) end++;
  const literalEnd = end;
  while (CLASSES[view.getUint8(end)]) end++;
  if (view.getUint8(end) === DOLLAR) end++;
  if (!endsLine(view.getUint8(end)) || end - start > SHORT_PATTERN) return false;
  // Google's reading of an index page takes the general way.
  if (allow && lines.dialect.indexAllowsDirectory && lines.raw(index).includes("index.htm")) return false;
  if (end === literalEnd) builder.addLiteral(view, start, end, index + 1, allow);
  else {
    const pattern = lines.text.slice(start, end);
    builder.add(pattern, index + 1, allow, pattern);
  }
  return true;
}
