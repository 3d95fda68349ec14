import { factoriesFor } from "../verify/factories.js";

export * from "../verify/shared-exports.js";

export const { createVerifier, createReverseDnsCheck, createRangeCheck, createSignatureCheck } = factoriesFor(
  {},
);
