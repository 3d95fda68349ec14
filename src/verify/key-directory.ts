import { parseUrl } from "../base/url.js";
import type { DocumentKind } from "./documents.js";

const WELL_KNOWN_PATH = "/.well-known/http-message-signatures-directory";
const MAX_KEYS = 100;

export interface PublishedKey {
  readonly key: CryptoKey;
  /** Seconds. */
  readonly notBefore: number;
  readonly expires: number;
}

interface KeyDirectory {
  /** By thumbprint. A key's own `kid` is not trusted. */
  readonly keys: ReadonlyMap<string, PublishedKey>;
  /** It holds keys that are not Ed25519, or malformed ones. */
  readonly hasOthers: boolean;
}

/** Where an agent's keys are: a bare origin means its well-known path. */
export function directoryUrl(agent: unknown): string | undefined {
  const url = typeof agent === "string" ? parseUrl(agent) : undefined;
  // Web Bot Auth §5.5.1: HTTPS only. §4.5: the query is no part of the identity.
  if (url?.protocol !== "https:" || url.username || url.password) return undefined;
  return url.origin + (url.pathname === "/" ? WELL_KNOWN_PATH : url.pathname);
}

async function readKey({
  kty,
  crv,
  x,
  use = "sig",
  nbf,
  exp,
}: Record<string, unknown>): Promise<[string, PublishedKey]> {
  if (kty !== "OKP" || crv !== "Ed25519" || typeof x !== "string" || use !== "sig")
    throw new Error("not an Ed25519 signing key");
  // RFC 7638 §3: the required members, in this order.
  const jwk = { crv, kty, x };
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(jwk)));
  const thumbprint = btoa(String.fromCharCode(...new Uint8Array(digest)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replace("=", "");
  const key = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["verify"]);
  return [thumbprint, { key, notBefore: Number(nbf ?? 0), expires: Number(exp ?? Number.POSITIVE_INFINITY) }];
}

export const KEY_DIRECTORY: DocumentKind<KeyDirectory> = {
  maxBytes: 262_144,
  // Web Bot Auth §5.5: redirects are not followed.
  redirect: "manual",
  async parse(text) {
    const { keys } = JSON.parse(text);
    if (!Array.isArray(keys) || keys.length > MAX_KEYS)
      throw new Error(`not a set of at most ${MAX_KEYS} keys`);
    const results = await Promise.allSettled(keys.map(readKey));
    const usable = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    return { keys: new Map(usable), hasOthers: usable.length < keys.length };
  },
};
