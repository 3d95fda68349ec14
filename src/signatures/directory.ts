// Section numbers are those of draft-ietf-webbotauth-httpsig-protocol-01.

import { parseUrl } from "../base/url.js";
import { publicJwk, thumbprint } from "./keys.js";

/** §5.2. */
export const REQUEST_TAG = "web-bot-auth";
/** §5.5.1. */
export const WELL_KNOWN_PATH = "/.well-known/http-message-signatures-directory";
const MAX_KEYS = 100;
/** As seconds this is over a thousand years away, so a later time is meant as milliseconds. */
const LATEST_SECONDS = 1e11;

export interface DirectoryAddress {
  /** §4.5: whose keys they are. The query is no part of that. */
  readonly id: string;
  /** §5.5: where they are fetched, with the query. */
  readonly url: string;
}

export interface PublishedKey {
  readonly key: CryptoKey;
  /** Seconds. */
  readonly notBefore: number;
  readonly expires: number;
}

export interface KeyDirectory {
  /** By thumbprint. A key's own `kid` is not trusted. */
  readonly keys: ReadonlyMap<string, PublishedKey>;
  /** It holds keys that are not Ed25519, or malformed ones. */
  readonly hasOthers: boolean;
}

/** Where an agent's keys are: a bare origin means its well-known path. */
export function directoryAddress(agent: unknown): DirectoryAddress | undefined {
  const url = typeof agent === "string" ? parseUrl(agent) : undefined;
  // §5.5.1: HTTPS only.
  if (url?.protocol !== "https:" || url.username || url.password) return undefined;
  const id = url.origin + (url.pathname === "/" ? WELL_KNOWN_PATH : url.pathname);
  return { id, url: id + url.search };
}

/** Beyond the draft (Cloudflare): its example directory gives these times in milliseconds. */
function asSeconds(value: unknown): number {
  const time = Number(value);
  if (Number.isNaN(time)) throw new Error("not a time");
  return time > LATEST_SECONDS ? time / 1000 : time;
}

async function readKey(entry: Record<string, unknown>): Promise<[string, PublishedKey]> {
  const jwk = publicJwk(entry);
  if (!jwk || (entry.use ?? "sig") !== "sig") throw new Error("not an Ed25519 signing key");
  const key = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["verify"]);
  const notBefore = asSeconds(entry.nbf ?? 0);
  return [
    await thumbprint(jwk),
    { key, notBefore, expires: asSeconds(entry.exp ?? Number.POSITIVE_INFINITY) },
  ];
}

/** Throws if the text is not a JWK Set. */
export async function parseKeyDirectory(text: string): Promise<KeyDirectory> {
  const { keys } = JSON.parse(text);
  if (!Array.isArray(keys) || keys.length > MAX_KEYS)
    throw new Error(`not a set of at most ${MAX_KEYS} keys`);
  const results = await Promise.allSettled(keys.map(readKey));
  const usable = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  return { keys: new Map(usable), hasOthers: usable.length < keys.length };
}
