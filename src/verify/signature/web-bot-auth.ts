// Section numbers are those of draft-ietf-webbotauth-httpsig-protocol-01.

import { verifySignature, webcrypto } from "http-message-sig";
import { invalidOption } from "../../base/errors.js";
import { booleanOption, integerOption } from "../../base/options.js";
import { describeError } from "../../http/cause.js";
import { type Claim, OverLimit, readClaims } from "../../signatures/claims.js";
import type { DirectoryAddress } from "../../signatures/directory.js";
import { TEST_KEY_ID } from "../../signatures/keys.js";
import { finding, strongest } from "../findings.js";
import { describeRequest } from "../request.js";
import type { Settings } from "../settings.js";
import type { Finding, IncomingRequest, SignatureCheck, SignatureOptions } from "../types.js";
import { allowedDirectories, KeyFinder, matchDirectory } from "./key-finder.js";
import { Nonces } from "./nonces.js";

const NONCES_PER_DIRECTORY = 100_000;
const MAX_NONCE_LENGTH = 256;

function rejected(why: string): Finding {
  return finding("fail", "signature-rejected", `the signature ${why}`);
}

/** Behind TLS termination the scheme is not known, so neither default port counts. */
function withoutDefaultPort(host: string): string {
  return host.replace(/:(?:80|443)$/, "");
}

function readAuthorities(authorities: readonly string[] | undefined): string[] | undefined {
  if (authorities === undefined) return undefined;
  const wrong = (value: unknown): never =>
    invalidOption("authorities", 'a list of hosts, such as ["example.com"]', value);
  if (!Array.isArray(authorities) || authorities.length === 0) wrong(authorities);
  return authorities.map((entry) => {
    const url =
      typeof entry === "string" && URL.parse(/^https?:\/\//i.test(entry) ? entry : `https://${entry}`);
    const isHost = url && url.href === `${url.origin}/` && !url.host.includes("*");
    return isHost ? withoutDefaultPort(url.host) : wrong(entry);
  });
}

export function signatureCheck(settings: Settings, options: SignatureOptions): SignatureCheck {
  const keys = new KeyFinder(settings);
  const skew = integerOption("clockSkewMs", options.clockSkewMs ?? 60_000, 0) / 1000;
  const maxLifetime = integerOption("maxLifetimeMs", options.maxLifetimeMs ?? 86_400_000, 1) / 1000;
  const acceptTestKey = booleanOption("acceptTestKey", options.acceptTestKey);
  const authorities = readAuthorities(options.authorities);
  const nonces = new Map<string, Nonces>();

  /** What can be refused without a key, so that it causes no download. */
  function screen(
    { coversAuthority, created, expires, keyId, algorithm }: Claim,
    now: number,
  ): Finding | undefined {
    // §5.2.
    if (!coversAuthority) return rejected("covers neither @authority nor @target-uri");
    if (!(expires >= created)) return rejected("lacks a valid created and expires");
    if (created > now + skew) return rejected("was created in the future");
    if (expires < now - skew) return rejected("has expired");
    // §6.8, §6.4.
    if (keyId === TEST_KEY_ID && !acceptTestKey) return rejected("uses the published test key");
    if (/^(?:rsa|ecdsa)-/.test(algorithm))
      return finding("inconclusive", "unsupported-algorithm", "only Ed25519 signatures can be checked");
    return algorithm === "ed25519" ? undefined : rejected("names an algorithm that is not permitted");
  }

  /** Why a sound signature still proves nothing. These are limits of ours, so its signer is no forger. */
  function findDoubt({ created, expires, nonce = "" }: Claim): Finding | undefined {
    if (!authorities) {
      const message =
        "the signature is sound, but may have been made for another site; set authorities to your site's hosts";
      return finding("inconclusive", "no-authorities", message);
    }
    if (expires - created > maxLifetime)
      return finding(
        "inconclusive",
        "over-limit",
        `the signature is valid for more than ${maxLifetime} seconds; see maxLifetimeMs`,
      );
    if (nonce.length > MAX_NONCE_LENGTH)
      return finding(
        "inconclusive",
        "over-limit",
        `the signature has a nonce longer than ${MAX_NONCE_LENGTH} characters`,
      );
    return undefined;
  }

  function findReplay(directory: string, { nonce, signature, created }: Claim): Finding | undefined {
    const seen = nonces.get(directory) ?? new Nonces(NONCES_PER_DIRECTORY);
    nonces.set(directory, seen);
    const use = seen.use(nonce ?? signature.toBase64(), created);
    if (use === "new") return undefined;
    if (use === "too-old")
      return finding("inconclusive", "replayed", "the signature is older than those that are remembered");
    // Without a nonce, a signer may well send one signature twice.
    return nonce === undefined
      ? finding("inconclusive", "replayed", "the signature has no nonce, and was seen before")
      : finding("fail", "replayed", "the signature's nonce was used before");
  }

  async function checkClaim(
    request: IncomingRequest,
    claim: Claim,
    allowed: readonly DirectoryAddress[],
  ): Promise<Finding> {
    if (!claim.directory) return rejected("does not cover a valid Signature-Agent");
    const directory = matchDirectory(claim.directory, allowed);
    if (!directory) return finding("not-applicable", "other-signer", "the signature is another agent's");
    const now = Math.floor(settings.clock.now() / 1000);
    const refusal = screen(claim, now);
    if (refusal) return refusal;
    const target = describeRequest(request);
    if (!target)
      return finding(
        "inconclusive",
        "malformed-signature",
        "the request has no valid Host to check the signature against",
      );
    if (authorities && !authorities.includes(withoutDefaultPort(target.host)))
      return rejected("was made for another site");
    const found = await keys.find(directory, claim.keyId);
    if (found.kind === "missing") return found.finding;
    if (!(found.notBefore <= now + skew && found.expires >= now - skew))
      return rejected("uses a key outside its validity period");
    try {
      await verifySignature(target.message, {
        label: claim.label,
        policy: {
          algorithms: ["ed25519"],
          requiredComponents: [],
          requiredParameters: ["created", "expires", "keyid"],
          clockSkew: skew,
          now,
        },
        resolveVerifier: () => webcrypto.verifier(found.key),
      });
    } catch (error) {
      const result = (error as { code?: string }).code === "UnsupportedFeature" ? "inconclusive" : "fail";
      return finding(result, "signature-rejected", `the signature does not verify: ${describeError(error)}`);
    }
    // Only now is the nonce recorded, or a forger could use up a real request's.
    return (
      findDoubt(claim) ??
      findReplay(directory.id, claim) ??
      finding("pass", "confirmed", `signed with a key from ${directory.id}`)
    );
  }

  return async (request, { keyDirectories }) => {
    if (!keyDirectories?.length)
      return finding("not-applicable", "no-method", "no signing keys are published");
    const allowed = allowedDirectories(keyDirectories);
    let claims: Claim[];
    try {
      claims = readClaims(request.headers);
    } catch (error) {
      if (error instanceof OverLimit) return finding("inconclusive", "over-limit", error.message);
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
