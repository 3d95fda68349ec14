import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../../src/entries/client-node.js";
import { localClient, manualClock, mockedClient } from "../support/clients.js";
import { answer, endless, html, inTurn, redirect, startSite } from "../support/sites.js";

const TDMREP = "/.well-known/tdmrep.json";
const rule = (location, reservation) => ({ location, "tdm-reservation": reservation });
const RESERVED = JSON.stringify([rule("/", 1)]);

describe.each([
  [
    "fetch",
    async (client, url) => {
      const { outcome, reason, response } = await client.fetch(url);
      return [outcome, reason, await response?.text()];
    },
  ],
  [
    "wrapFetch",
    (client, url) =>
      client
        .wrapFetch(fetch)(url)
        .then(
          async (response) => ["fetched", "status-200", await response.text()],
          ({ code, reason }) => [code, reason, undefined],
        ),
  ],
])("%s", (_, get) => {
  const page = "<meta name=robots content=noai>";
  it.each([
    ["robots.txt", { "/robots.txt": "User-agent: *\nContent-Signal: ai-train=no, search=yes" }, 0],
    ["tdmrep.json", { [TDMREP]: RESERVED }, 0],
    [
      "a header",
      { "/": answer(200, "text", { "content-type": "text/plain", "content-usage": "train-ai=n" }) },
      1,
    ],
    ["a meta", { "/": html(page) }, 1],
    ["a redirect's target", { "/": redirect("/a"), [TDMREP]: JSON.stringify([rule("/a", 1)]) }, 1],
  ])(
    "hands over nothing that %s refuses, and everything for another purpose",
    async (_, routes, requests) => {
      const site = await startSite(routes);
      expect(await get(localClient({ purpose: "training" }), site.url())).toEqual([
        "disallowed",
        "usage-refused",
        undefined,
      ]);
      expect(site.pages()).toHaveLength(requests);
      for (const purpose of ["search", undefined])
        expect(await get(localClient({ purpose }), site.url())).toEqual([
          "fetched",
          "status-200",
          expect.stringMatching(/./),
        ]);
    },
  );

  it("hangs up on a body that its header has refused", async () => {
    const site = await startSite({ "/": endless("<p>".repeat(9999), { "tdm-reservation": "1" }) });
    expect((await get(localClient({ purpose: "aiInput" }), site.url()))[1]).toBe("usage-refused");
    await site.pages()[0].closed;
  });
});

it("gives usage with or without a purpose, and asks for tdmrep.json only where it governs", async () => {
  const site = await startSite({
    "/robots.txt": "User-agent: *\nDisallow: /p\nContent-Signal: search=yes",
    [TDMREP]: RESERVED,
  });
  const usage = { training: undefined, aiInput: undefined, search: "allowed" };
  for (const purpose of [undefined, "search"])
    expect(await localClient({ purpose }).check(site.url())).toMatchObject({ verdict: "allowed", usage });
  const client = localClient({ purpose: "aiInput" });
  expect([(await client.check(site.url("/p"))).reason, site.paths().includes(TDMREP)]).toEqual([
    "rule",
    false,
  ]);
  for (const _ of ["loaded", "cached"]) {
    expect(await client.check(site.url())).toMatchObject({
      reason: "usage-refused",
      message: expect.stringContaining("tdmrep.json"),
      usage: { training: "disallowed", aiInput: "disallowed", search: "allowed" },
    });
  }
});

it.each([
  ["the first rule, not the longest", [rule("/", 0), rule("/a/b.pdf", 1)], "allowed"],
  ["a wildcard", [rule("/*.pdf$", 1), rule("/", 0)], "disallowed"],
  ["an escape", [rule("/%61/", 1)], "disallowed"],
  ["another case", [rule("/A/", 1)], undefined],
  ["an unset value", [rule("/a", 2), rule("/", 1)], undefined],
  ["junk among the rules", [null, 7, { location: 1 }, rule("/a", "1")], "disallowed"],
  ["a lone rule with a whole URL", rule("https://example.com", 1), "disallowed"],
  ["a page", "<html>", undefined],
])("reads %s in tdmrep.json, for check and for the decision alike", async (_, file, training) => {
  const site = await startSite({ [TDMREP]: typeof file === "string" ? file : JSON.stringify(file) });
  const client = localClient({ purpose: "training" });
  const { decision, outcome } = await client.fetch(site.url("/a/b.pdf"));
  expect((await client.check(site.url("/a/b.pdf"))).usage.training).toBe(training);
  expect(decision ? decision.usage.training : outcome).toBe(training);
});

it("shares and caches tdmrep.json, waits out an outage, and keeps the last copy through the next", async () => {
  const site = await startSite({ [TDMREP]: inTurn(answer(503), answer(200, RESERVED), answer(500)) });
  const clock = manualClock();
  const options = { purpose: "training", now: clock.now };
  const store = createMemoryStore({ now: options.now });
  const clients = [1, 2, 3].map(() => localClient({ ...options, store }));
  for (const [step, reason, requests] of [
    [0, "unreachable", 1],
    [1000, "usage-refused", 2],
    [3_600_000, "usage-refused", 2],
    [86_400_000, "usage-refused", 3],
  ]) {
    clock.time += step;
    const results = await Promise.all(clients.map((client) => client.fetch(site.url())));
    expect([
      ...new Set(results.map((result) => result.reason)),
      site.paths().filter((path) => path === TDMREP).length,
    ]).toEqual([reason, requests]);
  }
});

it.each([
  ["[", "retry-later"],
  ["<", "allowed"],
])("an endless tdmrep.json of %s is cut off, and gives %s", async (character, verdict) => {
  const site = await startSite({ [TDMREP]: endless(character.repeat(65_536)) });
  expect((await localClient({ purpose: "training" }).check(site.url())).verdict).toBe(verdict);
});

it.each([
  ['[{"location":"/","tdm-reservation":1}]\n<!-- cached -->', "disallowed"],
  ['[{"location":"/","tdm-reservation":1},]', "retry-later"],
  ['[{"location":"/","tdm-reservation":1', "retry-later"],
  ["<p>About tdm-reservation", "allowed"],
])("the tdmrep.json %j gives %s", async (body, verdict) => {
  const { client } = mockedClient("", () => new Response(body), { purpose: "training" });
  expect((await client.check("https://example.com/")).verdict).toBe(verdict);
});

it("keeps a noai that a fetch has joined to another crawler's line", async () => {
  const headers = [
    ["x-robots-tag", "otherbot: nofollow"],
    ["x-robots-tag", "noai"],
  ];
  const { client } = mockedClient("", () => new Response("", { headers }), { purpose: "training" });
  expect((await client.fetch("https://example.com/")).reason).toBe("usage-refused");
});
