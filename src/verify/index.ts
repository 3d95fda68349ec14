export { createReverseDnsCheck } from "./reverse-dns.js";
export * from "./shared-exports.js";
export { createVerifier } from "./verifier.js";
