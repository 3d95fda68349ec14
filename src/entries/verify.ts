export { createReverseDnsCheck } from "../verify/reverse-dns.js";
export * from "../verify/shared-exports.js";
export { createVerifier } from "../verify/verifier.js";
