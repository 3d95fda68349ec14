import { verifySignature, webcrypto } from "http-message-sig";
import { invalidOption } from "../base/errors.js";
import { integerOption } from "../base/options.js";
import { describeError } from "../net/cause.js";
import { finding, strongest } from "./common.js";
import { Documents } from "./documents.js";
import { directoryUrl, KEY_DIRECTORY, type PublishedKey } from "./key-directory.js";
import { Nonces } from "./nonces.js";
import { describeRequest } from "./request.js";
import { type Claim, readClaims } from "./signature-claims.js";
import type { Finding, IncomingRequest, SignatureCheck, SignatureOptions } from "./types.js";

// Section numbers are those of draft-ietf-webbotauth-httpsig-protocol-01.

/** RFC 9421 B.1.4. */
const TEST_KEY_ID = "poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U";
const NONCES_PER_DIRECTORY = 100_000;
const MAX_NONCE_LENGTH = 256;

function rejected(why: string): Finding {
  return finding("fail", "signature-rejected", `the signature ${why}`);
}

export function allowedDirectories(listed: readonly string[] = []): string[] {
  const wrong = (value: unknown): never => invalidOption("keyDirectories", "a list of HTTPS URLs", value);
  return Array.isArray(listed) ? listed.map((entry) => directoryUrl(entry) ?? wrong(entry)) : wrong(listed);
}

/** Checks Web Bot Auth signatures. It fetches only the key directories that the given crawler lists. */
export function createSignatureCheck(options: SignatureOptions = {}): SignatureCheck {
  const documents = new Documents(options, KEY_DIRECTORY);
  const skew = integerOption("clockSkewMs", options.clockSkewMs ?? 60_000, 0) / 1000;
  const maxLifetime = integerOption("maxLifetimeMs", options.maxLifetimeMs ?? 86_400_000, 1) / 1000;
  const { authorities } = options;
  if (authorities && !Array.isArray(authorities))
    invalidOption("authorities", "a list of hosts", authorities);
  const nonces = new Map<string, Nonces>();

  /** What can be refused without a key, so that it causes no download. */
  function screen(
    { coversAuthority, created, expires, keyId, algorithm, nonce = "" }: Claim,
    now: number,
  ): Finding | undefined {
    // §5.2.
    if (!coversAuthority) return rejected("covers neither @authority nor @target-uri");
    if (!(expires >= created)) return rejected("lacks a valid created and expires");
    if (expires - created > maxLifetime) return rejected(`is valid for more than ${maxLifetime} seconds`);
    if (created > now + skew) return rejected("was created in the future");
    if (expires < now - skew) return rejected("has expired");
    if (nonce.length > MAX_NONCE_LENGTH)
      return rejected(`has a nonce longer than ${MAX_NONCE_LENGTH} characters`);
    // §6.8, §6.4.
    if (keyId === TEST_KEY_ID && !options.acceptTestKey) return rejected("uses the published test key");
    if (/^(?:rsa|ecdsa)-/.test(algorithm))
      return finding("inconclusive", "unsupported-algorithm", "only Ed25519 signatures can be checked");
    return algorithm === "ed25519" ? undefined : rejected("names an algorithm that is not permitted");
  }

  /** §5.4: a key is looked up by directory and thumbprint together. */
  async function findKey(directory: string, keyId: string): Promise<PublishedKey | Finding> {
    const known = documents.cached(directory)?.value?.keys.get(keyId);
    if (known) return known;
    const cached = documents.cached(directory, true);
    const { value, failure } = cached ?? (await documents.download(directory));
    const key = value?.keys.get(keyId);
    if (key || failure) return key ?? finding("inconclusive", "lookup-failed", failure ?? "");
    // The key may be newer than a cached copy.
    return finding(
      cached || value?.hasOthers ? "inconclusive" : "fail",
      "unknown-key",
      `the signature's key is not in ${directory}`,
    );
  }

  function useNonce(directory: string, { nonce, created }: Claim): Finding | undefined {
    if (nonce === undefined) return undefined;
    const seen = nonces.get(directory) ?? new Nonces(NONCES_PER_DIRECTORY);
    nonces.set(directory, seen);
    const use = seen.use(nonce, created);
    if (use === "too-old")
      return finding(
        "inconclusive",
        "replayed",
        "the signature is older than the nonces that are remembered",
      );
    return use === "repeated"
      ? finding("fail", "replayed", "the signature's nonce was used before")
      : undefined;
  }

  async function checkClaim(
    request: IncomingRequest,
    claim: Claim,
    allowed: readonly string[],
  ): Promise<Finding> {
    const { directory, label } = claim;
    if (!directory) return rejected("does not cover a valid Signature-Agent");
    if (!allowed.includes(directory))
      return finding("not-applicable", "other-signer", "the signature is another agent's");
    const now = Math.floor(documents.now() / 1000);
    const refusal = screen(claim, now);
    if (refusal) return refusal;
    const target = describeRequest(request);
    if (!target)
      return finding(
        "inconclusive",
        "malformed-signature",
        "the request has no valid Host to check the signature against",
      );
    if (authorities && !authorities.some((host) => host.toLowerCase() === target.host))
      return rejected("was made for another site");
    const key = await findKey(directory, claim.keyId);
    if ("result" in key) return key;
    if (!(key.notBefore <= now + skew && key.expires >= now - skew))
      return rejected("uses a key outside its validity period");
    try {
      await verifySignature(target.message, {
        label,
        policy: {
          algorithms: ["ed25519"],
          requiredComponents: [],
          requiredParameters: ["created", "expires", "keyid"],
          clockSkew: skew,
          now,
        },
        resolveVerifier: () => webcrypto.verifier(key.key),
      });
    } catch (error) {
      const result = (error as { code?: string }).code === "UnsupportedFeature" ? "inconclusive" : "fail";
      return finding(result, "signature-rejected", `the signature does not verify: ${describeError(error)}`);
    }
    // Only now, or a forger could use up a real request's nonce.
    return useNonce(directory, claim) ?? finding("pass", "confirmed", `signed with a key from ${directory}`);
  }

  return async (request, { keyDirectories }) => {
    if (!keyDirectories?.length)
      return finding("not-applicable", "no-method", "no signing keys are published");
    const allowed = allowedDirectories(keyDirectories);
    let claims: Claim[];
    try {
      claims = readClaims(request.headers);
    } catch (error) {
      return finding(
        "fail",
        "malformed-signature",
        `the signature headers are malformed: ${describeError(error)}`,
      );
    }
    const findings: Finding[] = [];
    for (const claim of claims) findings.push(await checkClaim(request, claim, allowed));
    return (
      strongest(findings) ??
      finding("not-applicable", "not-signed", "the request has no Web Bot Auth signature")
    );
  };
}
