import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { createHandler } from "../../examples/verify-fetch-handler.js";
import { createSite } from "../../examples/verify-node-http.js";
import { crawlers } from "../../src/entries/crawlers.js";
import { mistake } from "../support/errors.js";
import { createSigner } from "../support/signer.js";
import { offlineVerifier, YOU_DIRECTORY } from "../support/verification.js";

const REAL = "68.67.112.106";
const FAKE = "198.51.100.1";

it.each([
  [REAL, "Mozilla/5.0 (compatible; youbot/1.0)", "verified", "confirmed"],
  [FAKE, "YouBot", "spoofed", "outside-ranges"],
  [REAL, "Mozilla/5.0 (X11) Firefox/133.0", "unknown", "no-known-crawler"],
  [REAL, undefined, "unknown", "no-known-crawler"],
  [REAL, "constructor", "unknown", "no-known-crawler"],
  [REAL, "Bytespider", "unverifiable", "no-method"],
  [REAL, "YahooSeeker/M1A1-R2D2", "unverifiable", "no-method"],
  [FAKE, "Googlebot", "unverifiable", "lookup-failed"],
  ...[
    "",
    undefined,
    "0104.67.112.106",
    "068.67.112.106",
    "68.67.28778",
    `${REAL}:80`,
    `::${REAL}`,
    "::ffff:0x44.67.112.106",
    "fe80::1%eth0",
    "[::1]",
    "x".repeat(99),
  ].map((ip) => [ip, "YouBot", "unverifiable", "invalid-address"]),
])("%s as %s is %s", async (ip, userAgent, status, reason) => {
  expect(await offlineVerifier().verify({ ip, userAgent })).toMatchObject({ status, reason });
});

it("does not take a Google customer's host for Googlebot", async () => {
  const name = "1-100-51-198.gae.googleusercontent.com";
  const { verify } = offlineVerifier({
    records: { "1.100.51.198.in-addr.arpa": [name], [name]: [FAKE] },
    files: { [crawlers.Googlebot.ranges[0]]: ["192.0.2.0/24"] },
  });
  expect((await verify({ ip: FAKE, userAgent: "Googlebot" })).status).toBe("spoofed");
});

it("asks no DNS about CCBot's IPv6 addresses", async () => {
  const { verify, resolver } = offlineVerifier({ files: { [crawlers.CCBot.ranges[0]]: ["192.0.2.0/24"] } });
  expect([
    (await verify({ ip: "2001:db8::1", userAgent: "CCBot/2.0" })).status,
    resolver.resolvePtr.mock.calls,
  ]).toEqual(["spoofed", []]);
});

it("recognises every crawler of the table by its own token", async () => {
  const { verify } = offlineVerifier();
  for (const token of Object.keys(crawlers))
    expect((await verify({ ip: FAKE, userAgent: `Mozilla/5.0 (compatible; ${token}/1.0)` })).crawler).toBe(
      token,
    );
});

it.each([
  [undefined, "10.0.0.1", REAL, "spoofed"],
  [1, "10.0.0.1", `${FAKE}, ${REAL}:443`, "verified"],
  [1, "10.0.0.1", `${REAL}, ${FAKE}`, "spoofed"],
  [2, "10.0.0.1", `[::ffff:${REAL}]:1, 10.0.0.2`, "verified"],
  [["10.0.0.0/8"], "10.0.0.1", `${FAKE}, ${REAL}, 10.0.0.2`, "verified"],
  [["10.0.0.0/8"], FAKE, REAL, "spoofed"],
])("with trustProxy %j, %s forwarding for %s is %s", async (trustProxy, ip, forwarded, status) => {
  const request = new Request("https://example.com/", {
    headers: { "x-forwarded-for": forwarded, "user-agent": "YouBot" },
  });
  expect((await offlineVerifier({ trustProxy }).verify({ ip, request })).status).toBe(status);
});

it.each([
  { trustProxy: true },
  { trustProxy: ["https://a.test"] },
  { resolver: {} },
  { timeoutMs: 0 },
  { crawlers: [{}] },
  { crawlers: [{ token: "a", ranges: ["10/8"] }] },
  { crawlers: [{ token: "a", keyDirectories: ["http://a.test"] }] },
])("refuses the options %j", (options) => {
  expect(() => offlineVerifier(options)).toThrow(mistake("invalid-option"));
});

it("the node:http example greets a signed request and turns a forged one away", async () => {
  const signer = createSigner();
  const files = { [YOU_DIRECTORY]: { keys: [signer.jwk] } };
  async function ask(options, headersFor) {
    const server = createSite(offlineVerifier({ files, ...options })).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const host = `127.0.0.1:${server.address().port}`;
    return (
      await fetch(`http://${host}/a`, { headers: { "user-agent": "YouBot", ...headersFor(host) } })
    ).text();
  }
  const signedFor = (host) =>
    signer.headers({
      form: "string",
      covered: { '"@authority"': host, '"signature-agent"': '"https://you.com"' },
    });
  const proxied = () => ({
    ...signer.headers(),
    "x-forwarded-host": "example.com",
    "x-forwarded-proto": "https",
  });
  expect(await ask({}, signedFor)).toBe("Hello, YouBot.");
  expect(await ask({}, proxied)).toBe("Not YouBot.");
  expect(await ask({ trustProxy: 1 }, proxied)).toBe("Hello, YouBot.");
});

it("the Fetch handler example does the same by address", async () => {
  const handle = createHandler(offlineVerifier());
  const ask = async (ip, agent) =>
    (await handle(new Request("https://example.com/", { headers: { "user-agent": agent } }), ip)).text();
  expect([await ask(REAL, "YouBot"), await ask(FAKE, "YouBot"), await ask(FAKE, "GPTBot")]).toEqual([
    "Hello, YouBot.",
    "Not YouBot.",
    "Hello.",
  ]);
});
