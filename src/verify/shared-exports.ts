export { createRangeCheck } from "./ranges.js";
export type {
  AddressCheck,
  Finding,
  IncomingRequest,
  KnownCrawler,
  Method,
  Resolver,
  SignatureCheck,
  Verification,
  Verifier,
  VerifierOptions,
  VerifyInput,
} from "./types.js";
export { createSignatureCheck } from "./web-bot-auth.js";
