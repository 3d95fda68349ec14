import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";

export const SIGNED_AT = Date.UTC(2027, 0, 1);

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
    const created = SIGNED_AT / 1000;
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
