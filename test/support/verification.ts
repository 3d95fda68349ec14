import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { vi } from "vitest";
import { createVerifier } from "../../src/verify/node.js";
import { manualClock } from "./clients.js";

export const YOU_DIRECTORY = "https://you.com/.well-known/http-message-signatures-directory";
export const dnsError = (code) => Object.assign(new Error(code), { code });

/** `records` maps a name to its answers, or to an error code. */
export function resolverFor(records = {}) {
  const lookUp = vi.fn(async (name) => {
    const found = records[name] ?? "ENOTFOUND";
    if (typeof found === "string") throw dnsError(found);
    return found;
  });
  return { resolvePtr: lookUp, resolve4: lookUp, resolve6: lookUp };
}

/** A verifier with no network: `files` maps a URL to JSON, or to a function that answers. */
export function offlineVerifier({ files = {}, records = {}, ...options } = {}) {
  const clock = manualClock();
  const resolver = resolverFor(records);
  const fetch = vi.fn(async (url, init) => {
    const file = files[url] ?? (() => new Response(null, { status: 503 }));
    return typeof file === "function" ? file(init) : Response.json(file);
  });
  return {
    ...createVerifier({ resolver, fetch, now: clock.now, ...options }),
    clock,
    fetch,
    resolver,
    files,
  };
}

/** Signs as RFC 9421 §2.5 says, without the library that the product verifies with. */
export function createSigner() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const jwk = publicKey.export({ format: "jwk" });
  const keyid = createHash("sha256")
    .update(`{"crv":"Ed25519","kty":"OKP","x":"${jwk.x}"}`)
    .digest("base64url");
  function headers({
    agent = "https://you.com",
    form = "dictionary",
    label = "sig1",
    covered,
    ...changes
  } = {}) {
    const created = manualClock().time / 1000;
    const parameters = {
      created,
      expires: created + 60,
      keyid,
      alg: "ed25519",
      nonce: randomUUID(),
      tag: "web-bot-auth",
      ...changes,
    };
    const member = form === "string" ? '"signature-agent"' : `"signature-agent";key="${label}"`;
    const components = covered ?? { '"@authority"': "example.com", [member]: `"${agent}"` };
    const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
    const input = `(${Object.keys(components).join(" ")})${given.map(([name, value]) => `;${name}=${JSON.stringify(value)}`).join("")}`;
    const base = Object.entries({ ...components, '"@signature-params"': input })
      .map((pair) => pair.join(": "))
      .join("\n");
    return {
      "signature-agent": form === "string" ? `"${agent}"` : `${label}="${agent}"`,
      "signature-input": `${label}=${input}`,
      signature: `${label}=:${sign(null, Buffer.from(base), privateKey).toString("base64")}:`,
    };
  }
  return { jwk, keyid, headers };
}
