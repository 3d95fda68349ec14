import { readText } from "../../base/text.js";
import type { Opened } from "../../http/download-cache.js";
import { MAX_REDIRECTS } from "../../http/redirects.js";
import { isBrokenTdmRep, readTdmRules, TDMREP_PATH, TdmRep } from "../../usage/tdmrep.js";
import { BYTES_PER_FILE, type SiteFile, type Unavailable, unavailable } from "./site-files.js";

const MAX_BYTES = 2 * 1024 * 1024;
/** For each stored character: the rules as objects, and their index. */
const BYTES_PER_CHARACTER = 6;

/** An origin whose tdmrep.json is in hand, or known not to exist. */
export interface Reservations extends Opened {
  readonly kind: "open";
  readonly tdmRep: TdmRep;
}

export const TDMREP_FILE: SiteFile<Reservations | Unavailable> = {
  path: TDMREP_PATH,
  keyType: "tdmrep",
  maxHeldBytes: 32 * 1024 * 1024,
  type: {
    maxBytes: MAX_BYTES,
    maxRedirects: MAX_REDIRECTS,
    isOptional: true,
    read(bytes) {
      const text = readText(bytes, MAX_BYTES);
      // Half a JSON list cannot be read, and it may hold a reservation.
      if (bytes.length > MAX_BYTES && /^\s*[[{]/.test(text))
        throw new Error(`larger than ${MAX_BYTES} bytes`);
      if (isBrokenTdmRep(text)) throw new Error("it names reservations, but is not valid JSON");
      return { body: JSON.stringify(readTdmRules(text)) };
    },
  },
  open(url, state, validUntil) {
    if (state.kind !== "copy") return unavailable(url, state, validUntil);
    const { body } = state.copy;
    const heldBytes = BYTES_PER_FILE + body.length * BYTES_PER_CHARACTER;
    return { kind: "open", validUntil, heldBytes, tdmRep: new TdmRep(readTdmRules(body)) };
  },
};
