import { once } from "node:events";
import { createServer } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import express from "express";
import { Hono } from "hono";
import { describe, expect, it, onTestFinished } from "vitest";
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
  [undefined, "10.0.0.1", REAL, "unverifiable"],
  [undefined, FAKE, REAL, "spoofed"],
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
  { trustproxy: 1 },
  { proxy: "socks5://a" },
  { trustProxy: ["https://a.test"] },
  { resolver: {} },
  { timeoutMs: 0 },
  { crawlers: [{}] },
  { crawlers: [{ token: "a", ranges: ["10/8"] }] },
  { crawlers: [{ token: "a", keyDirectories: ["http://a.test"] }] },
])("refuses the options %j", (options) => {
  expect(() => offlineVerifier(options)).toThrow(mistake("invalid-option"));
});

it.each(["127.0.0.1", "::1", "::ffff:10.1.2.3", "fd00::1", "100.64.0.1"])(
  "takes the peer %s for an undeclared proxy",
  async (ip) => {
    expect(await offlineVerifier().verify({ ip, userAgent: "YouBot" })).toMatchObject({
      status: "unverifiable",
      reason: "undeclared-proxy",
      message: expect.stringContaining("trustProxy"),
    });
  },
);

it("reads a request that is passed alone, and refuses what is none", async () => {
  const { verify } = offlineVerifier();
  const headers = { "user-agent": "YouBot" };
  expect((await verify({ headers, url: "/", socket: { remoteAddress: FAKE } })).status).toBe("spoofed");
  expect(await verify(new Request("https://example.com/", { headers }))).toMatchObject({
    status: "unverifiable",
    crawler: "YouBot",
  });
  await expect(verify({ ip: FAKE, useragent: "YouBot" })).rejects.toThrow(
    mistake("invalid-option", "userAgent"),
  );
  for (const input of [{}, FAKE, { request: {} }])
    await expect(verify(input)).rejects.toThrow(mistake("invalid-argument"));
});

describe("behind a proxy, on a real server", () => {
  const signer = createSigner();
  const verifier = () =>
    offlineVerifier({ files: { [YOU_DIRECTORY]: { keys: [signer.jwk] } }, trustProxy: 1 });
  const covered = {
    '"@authority"': "example.com",
    '"@path"': "/blog/a",
    '"signature-agent";key="sig1"': '"https://you.com"',
  };

  /** The answers to a signed request, and to its headers sent to another path. */
  async function answers(server) {
    onTestFinished(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const forwarded = {
      "x-forwarded-for": FAKE,
      "x-forwarded-host": "example.com",
      "x-forwarded-proto": "https",
    };
    const ask = async (path) => {
      const headers = { "user-agent": "YouBot", ...forwarded, ...signer.headers({ covered }) };
      return (await fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers })).text();
    };
    return [await ask("/blog/a"), await ask("/blog/b")];
  }

  it("the node:http example greets a signed request and turns a forged one away", async () => {
    expect(await answers(createSite(verifier()))).toEqual(["Hello, YouBot.", "Not YouBot."]);
  });

  it("Express, under a mount path", async () => {
    const { verify } = verifier();
    const app = express().use("/blog", async (request, response) =>
      response.send((await verify(request)).status),
    );
    expect(await answers(createServer(app))).toEqual(["verified", "spoofed"]);
  });

  it("Hono, under a route", async () => {
    const { verify } = verifier();
    const blog = new Hono().get("*", async (c) =>
      c.text((await verify({ ip: getConnInfo(c).remote.address, request: c.req.raw })).status),
    );
    const server = createAdaptorServer({
      fetch: new Hono().route("/blog", blog).fetch,
      overrideGlobalObjects: false,
    });
    expect(await answers(server)).toEqual(["verified", "spoofed"]);
  });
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
