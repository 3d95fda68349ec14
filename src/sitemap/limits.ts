// The protocol allows 50 MB and 50,000 entries, but real files pass both.

/** Unpacked. */
export const MAX_FILE_BYTES = 200_000_000;
export const MAX_FILE_ENTRIES = 1_000_000;
/** In characters. It is also the longest URL that the matcher takes. */
export const MAX_FIELD_LENGTH = 16_384;
/** What the images, videos and alternates of one entry may hold, in characters. */
export const MAX_ENTRY_LENGTH = 4_000_000;
/** Text is read in pieces of this size at most, so that few entries are in hand at a time. */
export const PIECE_SIZE = 65_536;
