// Section numbers are those of draft-ietf-webbotauth-httpsig-protocol-01.

import { component, createSignature, type RequestDescriptor, webcrypto } from "http-message-sig";
import { invalidArgument, invalidOption } from "../base/errors.js";
import { integerOption, knownOptions, requireCallable } from "../base/options.js";
import { parseUrl } from "../base/url.js";
import { directoryAddress, REQUEST_TAG, WELL_KNOWN_PATH } from "./directory.js";
import { sha256 } from "./keys.js";
import { type PrivateKey, readPrivateKey, type SigningKey } from "./private-key.js";

const LABEL = "sig1";
/** §5.2 recommends a day at most. */
const MAX_LIFETIME_MS = 24 * 60 * 60 * 1000;
/** A key that is withdrawn is trusted for as long as a verifier keeps the directory. */
const DIRECTORY_MAX_AGE_SECONDS = 3600;
const NONCE_BYTES = 64;

export interface SignerOptions {
  /** The key that signs requests. */
  key: PrivateKey;
  /** The HTTPS origin that serves your key directory, or the directory's own URL. */
  signatureAgent: string | URL;
  /** `"dictionary"` is the current draft's form. `"string"` is the older one, which Cloudflare takes. @default "dictionary" */
  form?: "dictionary" | "string" | undefined;
  /** Keys that the directory lists too: the next one, or the last one, while you rotate. */
  otherKeys?: readonly PrivateKey[] | undefined;
  /** How long a request's signature is valid. @default 60000 */
  lifetimeMs?: number | undefined;
  /** The clock, in milliseconds. @default Date.now */
  now?: (() => number) | undefined;
}

/** A `Request` fits. */
export interface SignedRequest {
  /** Absolute. */
  readonly url: string | URL;
  /** @default "GET" */
  readonly method?: string | undefined;
}

export interface Signer {
  /** The three headers for one request. They are good for its method, host and path, once. */
  sign(
    request: SignedRequest | string | URL,
  ): Promise<Record<"signature" | "signature-input" | "signature-agent", string>>;
  /** The answer to a request for the key directory: the public keys, signed by each. @default for the host of `signatureAgent` */
  directory(request?: SignedRequest | string | URL): Promise<Response>;
}

function describe(
  request: SignedRequest | string | URL,
  fields: RequestDescriptor["fields"] = [],
): RequestDescriptor {
  const { url, method = "GET" }: SignedRequest =
    typeof request === "string" || request instanceof URL ? { url: request } : Object(request);
  const target = parseUrl(url) ?? invalidArgument("The request's URL", "absolute", url);
  return { kind: "request", method, targetUri: target.origin + target.pathname + target.search, fields };
}

/**
 * Signs a crawler's requests by Web Bot Auth, so that sites can tell them from forgeries.
 * @example createRobotsClient({ agent: "ExampleBot", sign: createSigner({ key, signatureAgent: "https://bot.example" }) })
 */
export function createSigner(given: SignerOptions): Signer {
  const options = knownOptions(given, ["key", "signatureAgent", "form", "otherKeys", "lifetimeMs", "now"]);
  const { signatureAgent, form = "dictionary", otherKeys = [], now = Date.now } = options;
  const address =
    directoryAddress(String(signatureAgent)) ??
    invalidOption("signatureAgent", "an HTTPS URL", signatureAgent);
  if (form !== "dictionary" && form !== "string") invalidOption("form", '"dictionary" or "string"', form);
  if (!Array.isArray(otherKeys)) invalidOption("otherKeys", "a list of keys", typeof otherKeys);
  requireCallable("now", now);
  const lifetime = Math.ceil(
    integerOption("lifetimeMs", options.lifetimeMs ?? 60_000, 1000, MAX_LIFETIME_MS) / 1000,
  );
  const openKey = readPrivateKey("key", options.key);
  const openOthers = otherKeys.map((key) => readPrivateKey("Each of otherKeys", key));

  const { origin } = new URL(address.url);
  // §5.5: the draft's verifiers fetch the URL as sent. Older ones add the well-known path to an origin.
  const isOrigin = form === "string" && address.url === origin + WELL_KNOWN_PATH;
  const quoted = JSON.stringify(isOrigin ? origin : address.url);
  const agentField = { name: "signature-agent", value: form === "string" ? quoted : `${LABEL}=${quoted}` };
  const agentComponent = form === "string" ? "signature-agent" : component("signature-agent", { key: LABEL });

  function parametersFor({ id }: SigningKey, seconds: number, tag: string): Record<string, string | number> {
    const created = Math.floor(now() / 1000);
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES)).toBase64();
    return { created, expires: created + seconds, keyid: id, alg: "ed25519", nonce, tag };
  }

  return {
    async sign(request) {
      const key = await openKey();
      const { signature, signatureInput } = await createSignature(describe(request, [agentField]), {
        label: LABEL,
        // §5.2.3: over the authority alone, whoever saw the signature could use it for any path.
        components: ["@authority", "@method", "@path", agentComponent],
        parameters: parametersFor(key, lifetime, REQUEST_TAG),
        signer: webcrypto.signer(key.privateKey),
      });
      return { signature, "signature-input": signatureInput, "signature-agent": agentField.value };
    },

    async directory(request = address.url) {
      const opened = await Promise.all([openKey, ...openOthers].map((open) => open()));
      const keys = [...new Map(opened.map((key) => [key.id, key])).values()];
      const body = JSON.stringify({
        keys: keys.map(({ id, publicJwk }) => ({ ...publicJwk, kid: id, use: "sig" })),
      });
      // RFC 9530 §2.
      const digest = { name: "content-digest", value: `sha-256=:${(await sha256(body)).toBase64()}:` };
      const headers = new Headers({
        "content-type": "application/http-message-signatures-directory+json",
        "cache-control": `max-age=${DIRECTORY_MAX_AGE_SECONDS}`,
        [digest.name]: digest.value,
      });
      const message = {
        kind: "response",
        status: 200,
        fields: [digest],
        request: describe(request),
      } as const;
      // Appendix B.1: one signature for each key. Cloudflare's form leaves out the digest.
      for (const [index, key] of keys.entries()) {
        const { signature, signatureInput } = await createSignature(message, {
          label: `sig${index + 1}`,
          components: [component("@authority", { req: true }), ...(form === "string" ? [] : [digest.name])],
          parameters: parametersFor(key, 2 * DIRECTORY_MAX_AGE_SECONDS, "http-message-signatures-directory"),
          signer: webcrypto.signer(key.privateKey),
        });
        headers.append("signature", signature);
        headers.append("signature-input", signatureInput);
      }
      return new Response(body, { headers });
    },
  };
}
