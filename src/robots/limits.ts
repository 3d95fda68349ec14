/** What one check may cost, in characters swept; a character walked in the tree counts as eight. */
export const WORK_BUDGET = 12_000_000;
/** The most that is read, whatever `maxBytes` says: line offsets are packed into 28 bits. */
export const MAX_TEXT_LENGTH = 268_435_454;
/** A server may pass each visitor's User-Agent, so the shorthand's memory is bounded. */
export const MAX_REMEMBERED_AGENTS = 256;
