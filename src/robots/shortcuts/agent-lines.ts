import { ASTERISK, endsLine, SPACE } from "../codes.js";
import type { Lines } from "../lines.js";
import { keyEnd } from "./scan.js";

/**
 * Whether an agent line names `name`, if its first characters show it: most are a bare `*`, or someone else's.
 * Otherwise `undefined`.
 */
export function namesAtAGlance(lines: Lines, index: number, name: string): boolean | undefined {
  const { text, dialect } = lines;
  let at = keyEnd(lines, index) + 1;
  if (!name || at === 0 || at + 2 >= text.length) return undefined;
  if (text.charCodeAt(at) === SPACE) at++;
  const first = text.charCodeAt(at);
  if (first === ASTERISK && endsLine(text.charCodeAt(at + 1))) return name === "*";
  if (first <= SPACE || first >= 127 || !(dialect.agentToken || name === "*")) return undefined;
  // Setting bit 5 of a letter makes it lower case.
  if ((first | 32) !== (name.charCodeAt(0) | 32)) return false;
  return name.length > 1 && (text.charCodeAt(at + 1) | 32) !== (name.charCodeAt(1) | 32) ? false : undefined;
}
