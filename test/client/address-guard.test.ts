import dns from "node:dns/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { createRobotsClient } from "../../src/entries/client-node.js";
import { mockedClient, resolverOf } from "../support/clients.js";
import { startSite } from "../support/sites.js";

// Every address here that is not our own loopback server is only ever shown to an injected fetch.

const REFUSED = {
  outcome: "failed",
  reason: "needs-allowPrivate",
  message: expect.stringContaining("allowPrivate"),
};

it.each([
  "127.0.0.1",
  "2130706433",
  "0x7f.1",
  "0.0.0.0",
  "10.0.0.1",
  "172.16.0.1",
  "192.168.1.1",
  "169.254.0.1",
  "100.64.0.1",
  "224.0.0.1",
  "[::1]",
  "[::]",
  "[fe80::1]",
  "[fc00::1]",
  "[::ffff:10.0.0.1]",
  "[64:ff9b::10.0.0.1]",
  "localhost",
  "A.LOCALHOST.",
])("refuses %s, directly or by redirect", async (host) => {
  const robots = vi.fn(() => new Response(""));
  const { client, requests } = mockedClient(robots, () => Response.redirect(`http://${host}/`));
  expect(await client.fetch(`http://${host}/`)).toMatchObject(REFUSED);
  expect(await client.fetch("https://example.com/")).toMatchObject(REFUSED);
  expect([robots.mock.calls.length, requests.map(({ url }) => url)]).toEqual([1, ["https://example.com/"]]);
});

it.each(["93.184.216.34", "[2606:2800:220:1::1]", "[64:ff9b::93.184.216.34]"])("permits %s", async (host) => {
  expect((await mockedClient("").client.fetch(`http://${host}/`)).outcome).toBe("fetched");
});

it("refuses a name with any private address, and waits when DNS fails", async () => {
  const fetchWith = (resolver) =>
    mockedClient("", undefined, { resolver }).client.fetch("https://example.com/");
  const failing = () => Promise.reject(Object.assign(new Error("SERVFAIL"), { code: "ESERVFAIL" }));
  expect(await fetchWith(resolverOf("93.184.216.34", "fd00::1"))).toMatchObject(REFUSED);
  expect(await fetchWith({ resolve4: failing, resolve6: failing })).toMatchObject({
    outcome: "retry-later",
    message: expect.stringContaining("SERVFAIL"),
  });
  expect((await fetchWith(resolverOf())).outcome).toBe("retry-later");
});

it("sends nothing through a caller's fetch when the lookup fails, unless a proxy was declared", async () => {
  const lookup = vi.spyOn(dns, "lookup").mockRejectedValue(new Error("EAI_AGAIN"));
  onTestFinished(() => lookup.mockRestore());
  const robots = vi.fn(() => new Response(""));
  const fetchWith = (proxy) =>
    mockedClient(robots, undefined, { resolver: undefined, proxy }).client.fetch("https://example.com/");
  expect([await fetchWith(undefined), robots.mock.calls]).toMatchObject([
    { outcome: "retry-later", message: expect.stringContaining("EAI_AGAIN") },
    [],
  ]);
  expect((await fetchWith("http://127.0.0.1:1")).outcome).toBe("fetched");
});

it("checks the name again for each page", async () => {
  const resolver = resolverOf("93.184.216.34");
  const { client, requests } = mockedClient("", undefined, { resolver });
  await client.check("https://example.com/");
  Object.assign(resolver, resolverOf("10.0.0.1"));
  expect([await client.fetch("https://example.com/"), requests]).toMatchObject([REFUSED, []]);
});

it("takes no permission from a robots.txt that redirects to a private address", async () => {
  const robots = vi.fn(() => Response.redirect("http://10.0.0.1/robots.txt"));
  expect(await mockedClient(robots).client.check("https://example.com/")).toMatchObject({
    verdict: "retry-later",
    message: REFUSED.message,
  });
  expect(robots).toHaveBeenCalledOnce();
});

it("permits only the hosts and ports that allowPrivate lists", async () => {
  const { client } = mockedClient("", undefined, { allowPrivate: ["::1", "LOCALHOST:80", "10.0.0.1:8080"] });
  const hosts = ["[::1]:81", "localhost", "10.0.0.1:8080", "localhost:81", "10.0.0.1", "10.0.0.2:8080"];
  const results = await Promise.all(hosts.map((host) => client.check(`http://${host}/`)));
  expect(results.map(({ verdict }) => verdict[0]).join("")).toBe("aaaddd");
});

it("on Node, checks the address that the socket connects to", async () => {
  const site = await startSite();
  const options = { agent: "a", resolver: resolverOf("127.0.0.1") };
  const url = `http://site.test:${site.port}/`;
  for (const address of [url, site.url()])
    expect(await createRobotsClient(options).fetch(address)).toMatchObject(REFUSED);
  expect(site.log).toEqual([]);
  expect((await createRobotsClient({ ...options, allowPrivate: ["site.test"] }).fetch(url)).outcome).toBe(
    "fetched",
  );
});

it.each([
  "/path",
  "ftp://example.com/",
  "file:///etc/hosts",
  "http://[",
  `https://example.com/${"a".repeat(20_000)}`,
])("fails the address %#", async (url) => {
  const { client } = mockedClient("");
  expect([
    (await client.fetch(url)).outcome,
    (await client.check(url)).verdict,
    await client.robots(url),
  ]).toEqual(["failed", "disallowed", undefined]);
});
