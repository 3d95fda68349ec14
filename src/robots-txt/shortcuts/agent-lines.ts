import { ASTERISK, endsLine, SPACE } from "../codes.js";
import type { Lines } from "../lines.js";
import { isUsual } from "./scan.js";

/** "User-agent: " */
const KEY_LENGTH = 12;

/**
 * Whether an agent line names `name`, if its first characters show it: most are a bare `*`, or someone else's.
 * Otherwise `undefined`.
 */
export function namesAtAGlance(lines: Lines, index: number, name: string): boolean | undefined {
  const { text, dialect } = lines;
  const at = lines.start(index) + KEY_LENGTH;
  if (!name || !isUsual(lines, index) || at + 1 >= text.length || text.charCodeAt(at - 1) !== SPACE)
    return undefined;
  const first = text.charCodeAt(at);
  if (first === ASTERISK && endsLine(text.charCodeAt(at + 1))) return name === "*";
  const differs = first > SPACE && first < 127 && (first | 32) !== (name.charCodeAt(0) | 32);
  return differs && (dialect.token || name === "*") ? false : undefined;
}
