// The public functions, given what the runtime has.

import { knownOptions } from "../base/options.js";
import { rangeCheck } from "./ip/ranges.js";
import { reverseDnsCheck } from "./ip/reverse-dns.js";
import { readSettings, type VerifierPlatform } from "./settings.js";
import { signatureCheck } from "./signature/web-bot-auth.js";
import type {
  AddressCheck,
  DownloadOptions,
  ReverseDnsOptions,
  SignatureCheck,
  SignatureOptions,
  Verifier,
  VerifierOptions,
} from "./types.js";
import { verifier } from "./verifier.js";

const DNS_OPTIONS = ["now", "timeoutMs", "resolver"] as const;
const DOWNLOAD_OPTIONS = ["now", "timeoutMs", "fetch", "proxy"] as const;
const SIGNATURE_OPTIONS = [
  ...DOWNLOAD_OPTIONS,
  "authorities",
  "clockSkewMs",
  "maxLifetimeMs",
  "acceptTestKey",
] as const;
const VERIFIER_OPTIONS = [...SIGNATURE_OPTIONS, "resolver", "crawlers", "trustProxy"] as const;

export interface Factories {
  /**
   * Tells whether requests really come from the crawlers they name.
   * @example (await createVerifier().verify({ ip, userAgent })).status // "verified"
   */
  createVerifier(options?: VerifierOptions): Verifier;
  /** Checks addresses by forward-confirmed reverse DNS. */
  createReverseDnsCheck(options?: ReverseDnsOptions): AddressCheck;
  /** Checks addresses against a crawler's published prefixes, which it fetches and caches. */
  createRangeCheck(options?: DownloadOptions): AddressCheck;
  /** Checks Web Bot Auth signatures. It fetches only the key directories that the given crawler lists. */
  createSignatureCheck(options?: SignatureOptions): SignatureCheck;
}

export function factoriesFor(platform: VerifierPlatform): Factories {
  return {
    createVerifier(given) {
      const options = knownOptions(given, VERIFIER_OPTIONS);
      return verifier(readSettings(options, platform), options);
    },
    createReverseDnsCheck: (given) =>
      reverseDnsCheck(readSettings(knownOptions(given, DNS_OPTIONS), platform)),
    createRangeCheck: (given) => rangeCheck(readSettings(knownOptions(given, DOWNLOAD_OPTIONS), platform)),
    createSignatureCheck(given) {
      const options = knownOptions(given, SIGNATURE_OPTIONS);
      return signatureCheck(readSettings(options, platform), options);
    },
  };
}
