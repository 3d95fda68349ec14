import dns from "node:dns/promises";
import { createReverseDnsCheck as createPortableCheck } from "../verify/reverse-dns.js";
import type { AddressCheck, ReverseDnsOptions, Verifier, VerifierOptions } from "../verify/types.js";
import { createVerifier as createPortableVerifier } from "../verify/verifier.js";

export * from "../verify/shared-exports.js";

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
