import { ASTERISK, DOLLAR, SLASH } from "../codes.js";
import type { Lines } from "../lines.js";
import type { TrieBuilder } from "../trie-builder.js";
import { CLASSES, endsValue, isHighEscape, skipLiterals } from "./classes.js";
import { valueStart } from "./scan.js";

/** Adds a rule straight from the file's bytes, if its pattern is written in normal form. */
export function addUsualRule(
  builder: TrieBuilder,
  lines: Lines,
  view: DataView,
  index: number,
  allow: boolean,
): boolean {
  const start = valueStart(lines, view, index);
  if (start < 0) return false;
  // An empty pattern matches nothing.
  if (view.getUint8(start) !== SLASH && view.getUint8(start) !== ASTERISK) return endsValue(view, start);
  let end = start;
  for (; ; end += 3) {
    end = skipLiterals(view, end);
    if (!isHighEscape(view, end)) break;
  }
  const literalEnd = end;
  while (CLASSES[view.getUint8(end)]) end++;
  if (view.getUint8(end) === DOLLAR) end++;
  if (!endsValue(view, end)) return false;
  // Google's reading of an index page takes the general way.
  if (allow && lines.dialect.indexAllowsDirectory && lines.raw(index).includes("index.htm")) return false;
  if (end === literalEnd) {
    // With no wildcard, anchor or query, the file's bytes are the trie's own codes.
    builder.reserve(end - start);
    builder.setRule(builder.insertRun(view, start, end), end - start, index + 1, allow);
  } else {
    const pattern = lines.text.slice(start, end);
    builder.addRule(pattern, index + 1, allow, pattern);
  }
  return true;
}

/** The value of a line with a usual key, without reading the key again. */
export function usualValue(lines: Lines, view: DataView, index: number): string | undefined {
  const start = valueStart(lines, view, index);
  return start < 0
    ? undefined
    : lines.dialect.contentOf(lines.text.slice(start, lines.startOf(index + 1)), false);
}
