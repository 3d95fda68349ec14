import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { verifySignature, webcrypto } from "http-message-sig";
import { describe, expect, it, onTestFinished } from "vitest";
import { verify as peerVerify } from "web-bot-auth";
import { verifierFromJWK } from "web-bot-auth/crypto";
import { createSigner, generateSigningKey } from "../../src/entries/sign.js";
import { createVerifier } from "../../src/entries/verify-node.js";
import { localClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { runNode } from "../support/run.js";
import { redirect, startSite } from "../support/sites.js";

const signatureAgent = "https://bot.example";
const [key, next] = [await generateSigningKey(), await generateSigningKey()];
const publicPart = ({ d: _, ...rest }) => rest;

function checkerFor(directoryOwner, ...authorities) {
  const crawlers = [{ token: "ExampleBot", keyDirectories: [signatureAgent] }];
  const { verify } = createVerifier({ crawlers, authorities, fetch: (url) => directoryOwner.directory(url) });
  return async (url, headers, method) =>
    (await verify({ ip: "192.0.2.1", request: { url, method, headers } })).status;
}

describe.each(["dictionary", "string"])("in the %s form", (form) => {
  it("signs each request of a client anew, and our verifier accepts each once", async () => {
    const site = await startSite({ "/robots.txt": redirect("/real"), "/": redirect("/a?b") });
    const sign = createSigner({ key, signatureAgent, form });
    const client = localClient({ sign });
    await client.fetch(site.url());
    await client.wrapFetch(fetch)(site.url(), { method: "POST", body: "x" });
    const check = checkerFor(sign, new URL(site.url()).host);
    const statuses = () =>
      Promise.all(site.log.map(({ path, headers, method }) => check(path, headers, method)));
    expect(await statuses()).toEqual(Array(6).fill("verified"));
    expect(await statuses()).toEqual(Array(6).fill("spoofed"));
  });

  it("signs the directory with each key, and publishes no private part", async () => {
    const request = new Request(`${signatureAgent}/.well-known/http-message-signatures-directory`);
    const response = await createSigner({ key, signatureAgent, form, otherKeys: [next, key] }).directory(
      request,
    );
    const body = await response.text();
    expect(JSON.parse(body)).toEqual({
      keys: [key, next].map((each) => ({ ...publicPart(each), use: "sig" })),
    });
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/http-message-signatures-directory+json",
      "content-digest": `sha-256=:${createHash("sha256").update(body).digest("base64")}:`,
    });
    const fields = [...response.headers].map(([name, value]) => ({ name, value }));
    for (const [index, each] of [key, next].entries()) {
      const publicKey = await crypto.subtle.importKey("jwk", publicPart(each), "Ed25519", false, ["verify"]);
      const { parameters, components } = await verifySignature(
        { kind: "response", status: 200, fields, request },
        {
          label: `sig${index + 1}`,
          policy: {
            algorithms: ["ed25519"],
            requiredComponents: [],
            requiredParameters: ["created", "expires"],
          },
          resolveVerifier: () => webcrypto.verifier(publicKey),
        },
      );
      expect(parameters).toMatchObject({ keyid: each.kid, tag: "http-message-signatures-directory" });
      expect(components.map(({ name }) => name)).toEqual(
        form === "string" ? ["@authority"] : ["@authority", "content-digest"],
      );
    }
  });
});

it("the web-bot-auth package accepts the older form, for its own URL alone", async () => {
  const headers = await createSigner({ key, signatureAgent, form: "string" }).sign("https://example.com/a?b");
  const verifier = await verifierFromJWK(publicPart(key));
  expect(headers["signature-agent"]).toBe('"https://bot.example"');
  await peerVerify(new Request("https://example.com/a?b", { headers }), verifier);
  for (const url of ["https://example.org/a", "https://example.com/b"])
    await expect(peerVerify(new Request(url, { headers }), verifier)).rejects.toThrow("invalid signature");
});

it("names the directory itself in the draft's form, and keeps to its clock and lifetime", async () => {
  const headers = await createSigner({ key, signatureAgent, now: () => 5000, lifetimeMs: 2000 }).sign(
    new URL("https://example.com"),
  );
  expect(headers["signature-agent"]).toBe(
    `sig1="${signatureAgent}/.well-known/http-message-signatures-directory"`,
  );
  expect(headers["signature-input"]).toContain(
    `"signature-agent";key="sig1");created=5;expires=7;keyid="${key.kid}"`,
  );
});

it("takes a CryptoKey or a pair, and a key that is only listed so far verifies too", async () => {
  const [open, closed] = await Promise.all(
    [true, false].map((extractable) => crypto.subtle.generateKey("Ed25519", extractable, ["sign", "verify"])),
  );
  const check = checkerFor(createSigner({ key, signatureAgent, otherKeys: [open, closed] }), "example.com");
  for (const each of [open.privateKey, closed.privateKey, closed])
    expect(
      await check(
        "https://example.com/",
        await createSigner({ key: each, signatureAgent }).sign("https://example.com/"),
      ),
    ).toBe("verified");
});

it.each([
  { key: publicPart(key) },
  { key: JSON.stringify(key) },
  { key: { ...key, crv: "X25519" } },
  { key: undefined },
  { otherKeys: key },
  { signatureAgent: "http://bot.example" },
  { signatureAgent: undefined },
  { form: "cloudflare" },
  { lifetimeMs: 86_400_001 },
  { keys: [] },
])("refuses options %#, and shows no secret", (options) => {
  const create = () => createSigner({ key, signatureAgent, ...options });
  expect(create).toThrow(mistake("invalid-option"));
  expect(create).not.toThrow(key.d);
});

it("keygen writes a usable key for its owner alone, and overwrites nothing", async () => {
  const folder = mkdtempSync(join(tmpdir(), "keygen-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, link] = ["key.json", "link.json"].map((name) => join(folder, name));
  const keygen = (file) => runNode(["dist/cli.js", "keygen", file]);
  const { code, stdout } = await keygen(path);
  const written = readFileSync(path, "utf8");
  const made = JSON.parse(written);
  expect([code, statSync(path).mode & 0o777, stdout.includes(made.kid), stdout.includes(made.d)]).toEqual([
    0,
    0o600,
    true,
    false,
  ]);
  expect(
    (await createSigner({ key: made, signatureAgent }).sign("https://example.com"))["signature-input"],
  ).toContain(made.kid);
  symlinkSync(join(folder, "elsewhere"), link);
  for (const file of [path, link])
    expect(await keygen(file)).toMatchObject({ code: 2, stderr: expect.stringContaining("exists") });
  expect(readFileSync(path, "utf8")).toBe(written);
});
