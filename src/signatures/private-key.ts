import { RobotsPolicyError } from "../base/errors.js";
import { type PublicJwk, publicJwk, thumbprint } from "./keys.js";

/** RFC 8037 §2: what `robots-policy keygen` writes. */
export interface PrivateJwk {
  readonly kty?: string | undefined;
  readonly crv?: string | undefined;
  readonly x?: string | undefined;
  readonly d?: string | undefined;
}

/** A WebCrypto `CryptoKey`, of which Node's types and the DOM's each have their own. */
export interface WebCryptoKey {
  readonly type: string;
  readonly extractable: boolean;
  readonly algorithm: { readonly name: string };
}

/** An Ed25519 key. Outside Node, a `CryptoKey` that cannot be exported may need its public half beside it. */
export type PrivateKey =
  PrivateJwk | WebCryptoKey | { readonly privateKey: WebCryptoKey; readonly publicKey: WebCryptoKey };

export interface SigningKey {
  /** The thumbprint. */
  readonly id: string;
  readonly publicJwk: PublicJwk;
  readonly privateKey: CryptoKey;
}

/** 32 bytes in base64url. */
const KEY_BYTES = /^[\w-]{43}$/;

function isEd25519(key: unknown, type: string): key is CryptoKey {
  return key instanceof CryptoKey && key.type === type && key.algorithm.name === "Ed25519";
}

async function signingKey(privateKey: CryptoKey | Promise<CryptoKey>, jwk: unknown): Promise<SigningKey> {
  const publicPart = publicJwk(await jwk) as PublicJwk;
  return { privateKey: await privateKey, publicJwk: publicPart, id: await thumbprint(publicPart) };
}

function opener(key: unknown): (() => Promise<SigningKey>) | undefined {
  const { subtle } = crypto;
  const { privateKey = key, publicKey, d } = Object(key);
  const jwk = publicJwk(key);
  if (jwk && KEY_BYTES.test(jwk.x) && KEY_BYTES.test(d))
    return () => signingKey(subtle.importKey("jwk", { ...jwk, d }, "Ed25519", false, ["sign"]), jwk);
  if (!isEd25519(privateKey, "private")) return undefined;
  const exportable = isEd25519(publicKey, "public") ? publicKey : privateKey;
  if (exportable.extractable) return () => signingKey(privateKey, subtle.exportKey("jwk", exportable));
  // Modern Algorithms in WebCrypto, which Node has and browsers may not.
  const { getPublicKey } = subtle as {
    getPublicKey?: (key: CryptoKey, usages: string[]) => Promise<CryptoKey>;
  };
  return (
    getPublicKey &&
    (async () =>
      signingKey(
        privateKey,
        subtle.exportKey("jwk", await getPublicKey.call(subtle, privateKey, ["verify"])),
      ))
  );
}

/** Checks the key's shape now, and returns a function that imports it once. */
export function readPrivateKey(name: string, key: unknown): () => Promise<SigningKey> {
  const open = opener(key);
  // Unlike other mistakes this does not name the value, which may be a secret.
  if (!open)
    throw new RobotsPolicyError(
      "invalid-option",
      `${name} must be a private Ed25519 key: a parsed JWK, a CryptoKey or a CryptoKeyPair`,
    );
  let opened: Promise<SigningKey> | undefined;
  return () => {
    opened ??= open();
    return opened;
  };
}

/** A new private key, with its thumbprint as `kid`. */
export async function generateSigningKey(): Promise<
  PublicJwk & { readonly d: string; readonly kid: string }
> {
  const { privateKey } = (await crypto.subtle.generateKey("Ed25519", true, [
    "sign",
    "verify",
  ])) as CryptoKeyPair;
  const exported = await crypto.subtle.exportKey("jwk", privateKey);
  const jwk = publicJwk(exported) as PublicJwk;
  return { ...jwk, d: exported.d as string, kid: await thumbprint(jwk) };
}
