import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createSignatureCheck } from "../../src/entries/verify-node.js";
import { coveredDirectory } from "../../src/signatures/claims.js";
import { Nonces } from "../../src/verify/signature/nonces.js";
import { manualClock } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { hasData, readCases } from "../support/outside-data.js";
import { createSigner } from "../support/signer.js";
import { offlineVerifier, YOU_DIRECTORY } from "../support/verification.js";

const signer = createSigner();
const NOW = manualClock().time / 1000;
const AGENT = { '"signature-agent";key="sig1"': '"https://you.com"' };

function setUp(options = {}) {
  const verifier = offlineVerifier({ files: { [YOU_DIRECTORY]: { keys: [signer.jwk] } }, ...options });
  const send = (headers, { url = "https://example.com/a", userAgent = "YouBot" } = {}) =>
    verifier.verify({ ip: "192.0.2.1", userAgent, request: new Request(url, { headers }) });
  return { ...verifier, send };
}

it.each([
  ["the dictionary form", {}],
  ["the string form", { form: "string" }],
  ["the directory's own address", { agent: YOU_DIRECTORY }],
  ["no nonce and no alg", { nonce: undefined, alg: undefined }],
  [
    "@target-uri and @method",
    { covered: { '"@target-uri"': "https://example.com/a", '"@method"': "GET", ...AGENT } },
  ],
  ["a clock that is a minute ahead", { created: NOW + 60, expires: NOW + 90 }],
  ["a clock that is a minute behind", { created: NOW - 90, expires: NOW - 60 }],
  ["a day's lifetime", { expires: NOW + 86_400 }],
])("verifies %s", async (_, changes) => {
  expect(await setUp().send(signer.headers(changes))).toMatchObject({
    status: "verified",
    crawler: "YouBot",
    method: "web-bot-auth",
  });
});

it.each([
  ["another tag", { tag: "other" }, "outside"],
  ["no authority", { covered: AGENT }, "covers neither"],
  ["no agent", { covered: { '"@authority"': "example.com" } }, "Signature-Agent"],
  [
    "the whole dictionary",
    { covered: { '"@authority"': "example.com", '"signature-agent"': 'sig1="https://you.com"' } },
    "Signature-Agent",
  ],
  ["an http agent", { agent: "http://you.com" }, "Signature-Agent"],
  ["an agent off the list", { agent: "https://you.com.evil.test" }, "outside"],
  ["a path off the list", { agent: "https://you.com/uploads/keys.json" }, "outside"],
  ["no created", { created: undefined }, "lacks"],
  ["no expires", { expires: undefined }, "lacks"],
  ["the future", { created: NOW + 61, expires: NOW + 90 }, "future"],
  ["the past", { created: NOW - 90, expires: NOW - 61 }, "expired"],
  ["HMAC", { alg: "hmac-sha256" }, "algorithm"],
])("rejects a good signature over %s, and fetches nothing", async (_, changes, cause) => {
  const { send, fetch } = setUp();
  expect(await send(signer.headers(changes))).toMatchObject({
    status: "spoofed",
    message: expect.stringContaining(cause),
  });
  expect(fetch).not.toHaveBeenCalled();
});

it.each([
  ["signature", /:./, ":AAAA"],
  ["signature", /.*/, "sig1=7"],
  ["signature-input", /created=\d+/, `created=${NOW - 1}`],
  ["signature-input", /expires=\d+/, `expires=${NOW + 99}`],
  ["signature-input", 'nonce="', 'nonce="x'],
  ["signature-input", 'keyid="', 'keyid="x'],
  ["signature-input", "(", '("@method" '],
  ["signature-input", "(", "(("],
  ["signature-agent", "you.com", "you.com/"],
  ["signature-agent", /$/, ";x=1"],
  ["signature-agent", "sig1", "sig2"],
])("rejects %s altered at %s", async (name, part, replacement) => {
  const headers = signer.headers();
  expect((await setUp().send({ ...headers, [name]: headers[name].replace(part, replacement) })).status).toBe(
    "spoofed",
  );
});

it("rejects a signature for another site", async () => {
  expect((await setUp().send(signer.headers(), { url: "https://example.org/a" })).status).toBe("spoofed");
  expect((await setUp({ authorities: ["example.org"] }).send(signer.headers())).message).toContain(
    "another site",
  );
  expect((await setUp({ authorities: ["Example.com"] }).send(signer.headers())).status).toBe("verified");
});

it.each([
  [{ url: "/", headers: { host: "example.com" } }, 0],
  [{ url: "https://example.com/", headers: { host: "me.example" } }, 0],
  [{ url: "/", headers: { host: "me.example", "x-forwarded-host": "example.com" } }, 1],
])("never verifies another site's signature that comes with %j", async ({ url, headers }, trustProxy) => {
  const ask = (authorities) =>
    setUp({ authorities, trustProxy }).verify({
      ip: "192.0.2.1",
      userAgent: "YouBot",
      request: { url, headers: { ...headers, ...signer.headers() } },
    });
  expect(await ask(undefined)).toMatchObject({
    status: "unverifiable",
    message: expect.stringContaining("set authorities"),
  });
  expect((await ask(["me.example"])).status).toBe("spoofed");
});

it.each(["example.com:443", "https://example.com", "HTTPS://Example.com/"])(
  "reads the authority %s as meant",
  async (entry) => {
    expect((await setUp({ authorities: [entry] }).send(signer.headers())).status).toBe("verified");
  },
);

it.each([
  [["example.com/blog"]],
  [["*.example.com"]],
  [["a@example.com"]],
  [[""]],
  [[1]],
  [[]],
  ["example.com"],
])("refuses the authorities %j", (authorities) =>
  expect(() => setUp({ authorities })).toThrow(mistake("invalid-option", "authorities")),
);

it.each([{ expires: NOW + 86_401 }, { nonce: "n".repeat(257) }])(
  "calls only a forger spoofed past limit %#",
  async (changes) => {
    expect(await setUp().send(signer.headers(changes))).toMatchObject({
      status: "unverifiable",
      reason: "over-limit",
    });
    const forged = createSigner().headers({ ...changes, keyid: signer.keyid });
    expect((await setUp().send(forged)).status).toBe("spoofed");
  },
);

it("verifies a signature with no nonce once", async () => {
  const { send } = setUp();
  const headers = signer.headers({ nonce: undefined });
  expect([(await send(headers)).status, (await send(headers)).status]).toEqual(["verified", "unverifiable"]);
});

it("fetches a key URL with its query, within bounds, and takes no other query for a listed one", async () => {
  const keys = { keys: [signer.jwk] };
  const open = setUp({ files: { [`${YOU_DIRECTORY}?v=2`]: keys } });
  expect((await open.send(signer.headers({ agent: `${YOU_DIRECTORY}?v=2` }))).status).toBe("verified");
  for (let n = 0; n < 50; n++) await open.send(signer.headers({ agent: `${YOU_DIRECTORY}?junk=${n}` }));
  expect(open.fetch).toHaveBeenCalledTimes(10);

  const [ours, theirs] = ["ours", "theirs"].map((tenant) => `https://keys.test/jwks?tenant=${tenant}`);
  const { send } = setUp({
    crawlers: [{ token: "YouBot", keyDirectories: [ours] }],
    files: { [ours]: keys, [theirs]: keys },
  });
  expect((await send(signer.headers({ agent: ours }))).status).toBe("verified");
  expect((await send(signer.headers({ agent: theirs }))).reason).toBe("other-signer");
});

it("rejects a repeated nonce, and a forgery does not use one up", async () => {
  const { send, fetch } = setUp();
  const headers = signer.headers();
  await send(headers, { url: "https://example.org/" });
  const results = await Promise.all([send(headers), send(headers)]);
  expect([results.map(({ reason }) => reason).sort(), fetch.mock.calls.length]).toEqual([
    ["confirmed", "replayed"],
    1,
  ]);
});

it("never takes a forgotten nonce for a new one", () => {
  const nonces = new Nonces(10);
  for (let n = 0; n < 100; n++) expect(nonces.use(`n${n}`, n)).toBe("new");
  expect([nonces.use("n0", 0), nonces.use("n99", 99)]).toEqual(["too-old", "repeated"]);
});

it("never lets one operator's signature verify another's name", async () => {
  const { send, files } = setUp();
  files["https://openai.com/chatgpt-user.json"] = ["198.51.100.0/24"];
  files["https://chatgpt.com/.well-known/http-message-signatures-directory"] = { keys: [] };
  for (const agent of ["https://you.com", "https://chatgpt.com"]) {
    expect(await send(signer.headers({ agent }), { userAgent: "ChatGPT-User" })).toMatchObject({
      status: "spoofed",
      crawler: "ChatGPT-User",
    });
  }
  expect(await send(signer.headers(), { userAgent: "Mozilla/5.0" })).toMatchObject({
    status: "verified",
    crawler: "YouBot",
  });
});

it("finds its own among several signatures", async () => {
  const [theirs, ours] = [
    createSigner().headers({ agent: "https://proxy.test", label: "a" }),
    signer.headers({ label: "b" }),
  ];
  expect((await setUp().send([...Object.entries(theirs), ...Object.entries(ours)])).status).toBe("verified");
});

it("keeps keys through an outage, and follows a rotation without calling it a forgery", async () => {
  const { send, files, clock, fetch } = setUp();
  const next = createSigner();
  const status = async (by) => (await send(by.headers({ expires: NOW + 86_400 }))).status;
  expect([await status(signer), await status(next), fetch.mock.calls.length]).toEqual([
    "verified",
    "unverifiable",
    1,
  ]);
  files[YOU_DIRECTORY] = () => Response.redirect("https://you.com/elsewhere");
  clock.time += 7_200_000;
  expect([await status(signer), await status(next)]).toEqual(["verified", "unverifiable"]);
  expect(fetch.mock.lastCall[1].redirect).toBe("manual");
  files[YOU_DIRECTORY] = { keys: [next.jwk] };
  clock.time += 5000;
  expect([await status(signer), await status(next)]).toEqual(["spoofed", "verified"]);
});

it.each([
  [[{ ...signer.jwk, exp: NOW - 61 }], {}, "spoofed"],
  [[{ ...signer.jwk, nbf: NOW + 61 }], {}, "spoofed"],
  [[{ ...signer.jwk, kid: "label" }], { keyid: "label" }, "spoofed"],
  [[null, { kty: "RSA" }, { ...signer.jwk, kid: "label" }], {}, "verified"],
  [[{ ...signer.jwk, nbf: NOW * 1000, exp: (NOW + 60) * 1000 }], {}, "verified"],
  [[{ ...signer.jwk, exp: (NOW - 61) * 1000 }], {}, "spoofed"],
  [[{ kty: "RSA" }], {}, "unverifiable"],
  [[signer.jwk], { alg: "rsa-pss-sha512" }, "unverifiable"],
  ["no list", {}, "unverifiable"],
])("with the keys %j and %j, is %s", async (keys, changes, status) => {
  expect((await setUp({ files: { [YOU_DIRECTORY]: { keys } } }).send(signer.headers(changes))).status).toBe(
    status,
  );
});

it("gives a reason for any headers, and never verifies them", async () => {
  const { send } = setUp();
  await fc.assert(
    fc.property(
      fc.constantFrom("signature", "signature-input", "signature-agent"),
      fc.string(),
      async (name, junk) => {
        expect((await send({ ...signer.headers(), [name]: junk })).status).toBe("spoofed");
      },
    ),
    { numRuns: fc.readConfigureGlobal().numRuns / 10 },
  );
});

describe.runIf(hasData("web-bot-auth"))("published vectors", () => {
  const ietf = readCases("web-bot-auth/ietf_httpsig_protocol_01.ed25519.json");
  const vectors = [1, 2].flatMap((version) =>
    readCases(`web-bot-auth/web_bot_auth_architecture_v${version}.ed25519.json`),
  );

  it.each([...vectors, ietf.request])(
    "vector %#",
    async ({ target_url, signature, signature_input, signature_agent }) => {
      const headers = { signature, "signature-input": signature_input, "signature-agent": signature_agent };
      const check = (options) =>
        createSignatureCheck({
          fetch: async () => new Response(ietf.directory_response.body),
          now: () => 1_735_689_700_000,
          authorities: [new URL(target_url).host],
          ...options,
        })({ method: "GET", url: target_url, headers }, { keyDirectories: ["https://signature-agent.test"] });
      // The current draft requires a Signature-Agent; two early vectors have none.
      expect((await check({ acceptTestKey: true, maxLifetimeMs: 4e12 })).message).toContain(
        signature_agent ? "signed with" : "Signature-Agent",
      );
      expect((await check({ maxLifetimeMs: 4e12 })).message).toContain(
        signature_agent ? "test key" : "Signature-Agent",
      );
    },
  );

  it("Signature-Agent headers", () => {
    const directories = readCases("web-bot-auth/web_bot_auth_signature_agent_v1.json").map(
      ({ header }) => coveredDirectory(header, "sig1")?.url,
    );
    expect(directories).toEqual([
      ietf.directory_response.request_url,
      "https://signature-agent.test/jwks.json",
      undefined,
    ]);
  });
});
