import { encoder } from "../base/text.js";

/** RFC 8037 §2. */
export interface PublicJwk {
  readonly crv: "Ed25519";
  readonly kty: "OKP";
  readonly x: string;
}

/** The test key of RFC 9421 B.1.4, whose private half is published. */
export const TEST_KEY_ID = "poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U";

/** The public members of an Ed25519 key, in the order of RFC 7638 §3.2. `undefined` for any other value. */
export function publicJwk(jwk: unknown): PublicJwk | undefined {
  const { kty, crv, x } = Object(jwk);
  return kty === "OKP" && crv === "Ed25519" && typeof x === "string" ? { crv, kty, x } : undefined;
}

export async function sha256(text: string): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", encoder.encode(text)));
}

/** RFC 7638 §3. Web Bot Auth names a key by this. */
export async function thumbprint(jwk: PublicJwk): Promise<string> {
  return (await sha256(JSON.stringify(jwk))).toBase64({ alphabet: "base64url", omitPadding: true });
}
