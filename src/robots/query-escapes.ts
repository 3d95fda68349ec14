import { COLON, PERCENT, SLASH } from "./codes.js";

/** The character that an escape at this offset stands for inside a query, or 0 (RFC 9309 §2.2.2, figure 4). */
export function foldedEscape(text: string, at: number): number {
  if (SHORTCUTS && text.charCodeAt(at) !== PERCENT) return 0;
  return text.startsWith("%2F", at) ? SLASH : text.startsWith("%3A", at) ? COLON : 0;
}
