import dns from "node:dns/promises";
import { createReverseDnsCheck as createPortableCheck } from "./reverse-dns.js";
import type { AddressCheck, ReverseDnsOptions, Verifier, VerifierOptions } from "./types.js";
import { createVerifier as createPortableVerifier } from "./verifier.js";

export * from "./shared-exports.js";

/**
 * Tells whether requests really come from the crawlers they name.
 * @example (await createVerifier().verify({ ip, userAgent })).status // "verified"
 */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  return createPortableVerifier({ ...options, resolver: options.resolver ?? dns });
}

/** Checks addresses by forward-confirmed reverse DNS. */
export function createReverseDnsCheck(options: ReverseDnsOptions = {}): AddressCheck {
  return createPortableCheck({ ...options, resolver: options.resolver ?? dns });
}
