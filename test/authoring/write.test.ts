import * as fc from "fast-check";
import { expect, it } from "vitest";
import { auditRobotsTxt, lintWithCrawlers, writeRobotsTxt } from "../../src/entries/authoring.js";
import { crawlerPurposes, crawlers } from "../../src/entries/crawlers.js";
import { decide, parseRobotsTxt } from "../../src/entries/index.js";
import { joined } from "../support/arbitraries.js";
import { mistake } from "../support/errors.js";

const faults = (text) => lintWithCrawlers(text).filter(({ severity }) => severity !== "info");
const forAll = (group) => ({ groups: [{ agents: ["*"], ...group }] });

it("writes a tidy file", () => {
  expect(writeRobotsTxt()).toBe("User-agent: *\nDisallow:\n");
  expect(
    writeRobotsTxt({
      groups: [
        { agents: ["abot"], disallow: ["/a b#c"] },
        { agents: ["*"], disallow: ["/cart"], allow: ["/cart/help"], crawlDelay: 2 },
        { agents: ["bbot", crawlers.YouBot], inherit: false },
      ],
      block: ["gptbot", "CCBot"],
      sitemaps: ["https://example.com/s.xml", new URL("https://example.com/s.xml")],
    }).split("\n\n"),
  ).toEqual([
    "User-agent: *\nAllow: /cart/help\nDisallow: /cart\nCrawl-delay: 2",
    "User-agent: abot\nAllow: /cart/help\nDisallow: /a%20b%23c\nDisallow: /cart\nCrawl-delay: 2",
    "User-agent: bbot\nUser-agent: YouBot\nDisallow:",
    "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /",
    "Sitemap: https://example.com/s.xml\n",
  ]);
});

it.each(crawlerPurposes)("blocks %s, and no crawler that does not share a group with it", (purpose) => {
  const text = writeRobotsTxt({ ...forAll({ allow: ["/a"] }), block: [purpose] });
  expect(faults(text)).toEqual([]);
  for (const { crawler, allowed } of auditRobotsTxt(text, { path: "/a" })) {
    const chain = [crawler.token, ...crawler.fallbacks];
    expect(allowed, crawler.token).toBe(!chain.some((token) => crawlers[token]?.purposes.includes(purpose)));
  }
});

it("keeps every search crawler when it blocks AI training", () => {
  const rows = auditRobotsTxt(writeRobotsTxt({ block: ["ai-training"] }), { purposes: ["search"] });
  expect(rows.filter(({ allowed }) => !allowed)).toEqual([]);
});

it("lets a group make an exception to a block", () => {
  const groups = [
    { agents: ["*"], disallow: ["/cart"] },
    { agents: ["bingbot"], allow: ["/"] },
  ];
  const robots = parseRobotsTxt(writeRobotsTxt({ groups, block: ["ai-search"] }));
  expect(["/a", "/cart"].map((path) => robots.isAllowed(path, "bingbot"))).toEqual([true, false]);
});

it("states usage to named agents too, in every form", () => {
  const usage = { training: "disallowed", aiInput: undefined, search: "allowed" };
  const text = writeRobotsTxt({ groups: [{ agents: ["abot"], disallow: ["/x"] }], usage });
  expect(text).toContain("Content-Signal: ai-train=no, search=yes\nContent-Usage: train-ai=n, search=y\n");
  expect(text).toContain("User-agent: __usage_ai-training\nDisallow: /\n");
  for (const agent of ["abot", "bbot"])
    expect(decide({ url: "/", agent, robots: parseRobotsTxt(text) }).usage).toEqual(usage);
});

it.each([0, -0, 0.1, 1e-7, 1e21])("writes the delay %d so that it is read back", (crawlDelay) => {
  expect(parseRobotsTxt(writeRobotsTxt(forAll({ crawlDelay }))).forAgent("a").crawlDelay).toBe(
    crawlDelay + 0,
  );
});

it.each([
  [forAll({ disallow: ["/a\nAllow: /"] }), "one line"],
  [forAll({ disallow: ["cart"] }), '"cart"'],
  [forAll({ disallow: "/cart" }), "a list"],
  [forAll({ disallow: ["/a,/b"] }), "line of its own"],
  [forAll({ disalow: ["/a"] }), '"disallow"'],
  [forAll({ crawlDelay: -1 }), "-1"],
  [forAll({ agents: [] }), "at least one"],
  [{ block: ["ai-traning"] }, '"ai-training"'],
  [{ block: ["GPTBot, CCBot"] }, "GPTBot, CCBot"],
  [{ usage: { training: false } }, "false"],
  [{ usage: { train: "disallowed" } }, '"training"'],
  [{ sitemaps: ["/s.xml"] }, "absolute"],
  [{ sitemaps: ["https://example.com/\nDisallow: /"] }, "one line"],
  [{ sitemap: [] }, '"sitemaps"'],
])("refuses %j", (policy, text) => {
  expect(() => writeRobotsTxt(policy)).toThrow(mistake("invalid-option", text));
});

it.each(["", "a bot", "abot\nDisallow: /", "abot/1.0", "Mozilla", 5, null])("refuses the name %j", (name) => {
  expect(() => writeRobotsTxt({ groups: [{ agents: [name] }] })).toThrow(mistake("invalid-agent"));
});

it("lints clean, and gives the verdicts that were asked for in the default and Google modes", async () => {
  const path = joined(["a", "a", "b", "/c", " ", "#", "é", "?q"], 3).map((rest) => `/${rest}`);
  const paths = fc.array(path, { maxLength: 3 });
  const agents = fc.subarray(["*", "abot", "bbot"], { minLength: 1 });
  const group = fc.record({ agents, allow: paths, disallow: paths, inherit: fc.boolean() });
  const sent = (text) => `https://example.com${encodeURI(text).replaceAll("#", "%23")}`;
  let refusals = 0;

  function asked(groups, agent, url) {
    const listed = (name, type) =>
      groups.filter((each) => each.agents.includes(name)).flatMap((each) => each[type]);
    const inherits = groups.every((each) => each.inherit || !each.agents.includes(agent));
    const closed = listed(agent, "disallow");
    const general = (type) => (inherits ? listed("*", type) : []);
    const open = general("allow").filter((each) => !closed.some((prefix) => each.startsWith(prefix)));
    const longest = (list) =>
      Math.max(0, ...list.filter((each) => url.startsWith(each)).map((each) => sent(each).length));
    return longest([...listed(agent, "allow"), ...open]) >= longest([...closed, ...general("disallow")]);
  }

  await fc.assert(
    fc.property(fc.array(group, { maxLength: 3 }), fc.array(path, { minLength: 8 }), (groups, urls) => {
      const text = writeRobotsTxt({ groups });
      expect(faults(text)).toEqual([]);
      for (const mode of ["rfc9309", "google"]) {
        for (const agent of ["abot", "bbot", "other"]) {
          const expected = urls.map((url) => asked(groups, agent, url));
          refusals += expected.filter((allowed) => !allowed).length;
          expect(urls.map(sent).map(parseRobotsTxt(text, { mode }).forAgent(agent).isAllowed)).toEqual(
            expected,
          );
        }
      }
    }),
  );
  expect(refusals).toBeGreaterThan(1000);
});
