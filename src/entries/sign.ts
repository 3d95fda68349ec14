export type { PublicJwk } from "../signatures/keys.js";
export {
  generateSigningKey,
  type PrivateJwk,
  type PrivateKey,
  type WebCryptoKey,
} from "../signatures/private-key.js";
export { createSigner, type SignedRequest, type Signer, type SignerOptions } from "../signatures/signer.js";
