import dns from "node:dns/promises";
import { nodePlatform } from "../http/node-platform.js";
import { factoriesFor } from "../verify/factories.js";

export * from "../verify/shared-exports.js";

export const { createVerifier, createReverseDnsCheck, createRangeCheck, createSignatureCheck } = factoriesFor(
  { ...nodePlatform, resolver: dns },
);
