import { BlockList } from "node:net";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { crawlers } from "../../src/entries/crawlers.js";
import { createRangeCheck } from "../../src/entries/verify-node.js";
import { parseAddress } from "../../src/verify/ip/address.js";
import { PrefixSet, parsePrefix } from "../../src/verify/ip/prefix-set.js";
import { redirect, startSite } from "../support/sites.js";
import { offlineVerifier } from "../support/verification.js";

const FILE = "https://openai.com/gptbot.json";
const LIST = {
  creationTime: "2024-01-01T00:00:00",
  prefixes: [{ ipv4Prefix: "192.0.2.0/25" }, { ipv4Prefix: "junk" }, null, { ipv6Prefix: "2001:db8::/64" }],
};
const HOUR = 3_600_000;

function setUp(file, options = {}) {
  const verifier = offlineVerifier({ files: { [FILE]: file }, ...options });
  const statuses = (...ips) =>
    Promise.all(ips.map(async (ip) => (await verifier.verify({ ip, userAgent: "GPTBot" })).status));
  return { ...verifier, statuses };
}

it.each([
  ["the common format", LIST],
  [
    "ip_prefix keys",
    { prefixes: [{ ip_prefix: "192.0.2.0/25" }], ipv6_prefixes: [{ ipv6_prefix: "2001:db8::/64" }] },
  ],
  ["a geofeed", () => new Response("# feed\n192.0.2.0/25,US,US-CA,San Jose,\r\n2001:db8::/64,,,,\n")],
  ["a JSON list", ["192.0.2.0/25", "2001:db8::1"]],
  ["plain text", () => new Response("\ufeff# ours: 192.0.2.128\r\n192.0.2.5/25, 2001:db8::/32\r\n")],
  [
    "JSON in a page",
    () => new Response(`<html><code>${JSON.stringify(LIST, null, 1).replaceAll('"', "&quot;")}</code>`),
  ],
])("reads %s, once", async (_, file) => {
  const { statuses, fetch } = setUp(file);
  expect(await statuses("192.0.2.127", "::ffff:192.0.2.0", "2001:db8::1", "192.0.2.128")).toEqual([
    "verified",
    "verified",
    "verified",
    "spoofed",
  ]);
  expect(fetch).toHaveBeenCalledOnce();
});

it.each([
  ["an error", () => new Response(JSON.stringify(LIST), { status: 500 })],
  ["an empty list", { prefixes: [] }],
  ["half a file", () => new Response(JSON.stringify(LIST).slice(0, -30))],
  ["an error page", () => new Response("<html>Sorry, 192.0.2.200")],
  ["an error text", () => new Response("Access denied for 192.0.2.200")],
  [
    "an endless body",
    () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(65_536)) })),
  ],
  ["silence", () => new Promise(() => {})],
])("keeps the last list for 30 days after %s, and calls nobody a forger", async (_, broken) => {
  const { statuses, files, clock } = setUp(broken, { timeoutMs: 200 });
  const both = () => statuses("192.0.2.1", "192.0.2.200");
  expect(await both()).toEqual(["unverifiable", "unverifiable"]);
  for (const [file, step, expected] of [
    [LIST, 5000, ["verified", "spoofed"]],
    [broken, HOUR, ["verified", "unverifiable"]],
    [broken, 720 * HOUR, ["unverifiable", "unverifiable"]],
  ]) {
    files[FILE] = file;
    clock.time += step;
    expect(await both()).toEqual(expected);
  }
});

it.each([["203.0.113.0/24"], ["https://ranges.test/bot-ranges.json"]])(
  "takes the caller's %s for YottisBot",
  async (entry) => {
    const { verify } = offlineVerifier({
      crawlers: [{ ...crawlers.YottisBot, ranges: [entry] }],
      files: { [entry]: ["203.0.113.10"] },
    });
    expect(await verify({ ip: "203.0.113.10", userAgent: "YottisBot" })).toMatchObject({
      status: "verified",
      method: "ip-range",
    });
  },
);

it.each(["ipv4", "ipv6"])("finds %s addresses as Node's BlockList does", async (family) => {
  const width = family === "ipv4" ? 32 : 128;
  const address = fc
    .nat(1023)
    .map((n) => (family === "ipv4" ? `198.51.${n >> 8}.${n & 255}` : `2001:db8::${n.toString(16)}`));
  let hits = 0;
  await fc.assert(
    fc.property(fc.array(fc.tuple(address, fc.nat(9))), address, (prefixes, ip) => {
      const list = new BlockList();
      for (const [start, hostBits] of prefixes) list.addSubnet(start, width - hostBits, family);
      const found = new PrefixSet(
        prefixes.map(([start, hostBits]) => parsePrefix(`${start}/${width - hostBits}`)),
      ).has(parseAddress(ip));
      expect(found).toBe(list.check(ip, family));
      if (found) hits++;
    }),
  );
  expect(hits).toBeGreaterThan(100);
});

it("downloads under its own name, and follows no redirect to a private address that is not listed", async () => {
  const other = await startSite({ "*": "192.0.2.0/24" });
  const site = await startSite({ "/list": "192.0.2.0/24", "/moved": redirect(other.url()) });
  const check = (path) => createRangeCheck()("192.0.2.1", { ranges: [site.url(path)] });
  expect([(await check("/list")).result, (await check("/moved")).result]).toEqual(["pass", "inconclusive"]);
  expect([site.log[0].headers["user-agent"], other.log]).toEqual([
    expect.stringMatching(/^robots-policy/),
    [],
  ]);
});

it("keeps the two families apart", () => {
  const has = (prefix, ip) => new PrefixSet([parsePrefix(prefix)]).has(parseAddress(ip));
  expect([
    has("::/0", "192.0.2.1"),
    has("0.0.0.0/0", "::1"),
    has("::ffff:192.0.2.0/120", "192.0.2.1"),
  ]).toEqual([false, false, true]);
  expect(["192.0.2.0/33", "::/129", "::ffff:0.0.0.0/8", "192.0.2.0/"].map(parsePrefix)).toEqual(
    Array(4).fill(undefined),
  );
});
