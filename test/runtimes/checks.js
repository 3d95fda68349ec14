// What every runtime must answer alike. `input` has the fixtures, a signed request, and a site's address.
import * as root from "robots-policy";
import { auditRobotsTxt, diffRobotsTxt, writeRobotsTxt } from "robots-policy/authoring";
import { createRobotsClient } from "robots-policy/client";
import { crawlers } from "robots-policy/crawlers";
import robotsParser from "robots-policy/robots-parser";
import { createSigner, generateSigningKey } from "robots-policy/sign";
import { readSitemap } from "robots-policy/sitemap";
import { createVerifier } from "robots-policy/verify";

export async function runChecks({ fixtures, signed, jwk, now, site }) {
  let count = 0;
  function same(name, actual, expected) {
    count++;
    if (JSON.stringify(actual) !== JSON.stringify(expected))
      throw new Error(`${name}: got ${JSON.stringify(actual)}`);
  }

  for (const [mode, sections] of Object.entries(fixtures)) {
    for (const { name, robots, agent = "examplebot", allowed, disallowed } of Object.values(
      sections,
    ).flat()) {
      const utf16 = Uint16Array.from(`\ufeff${robots}`.split(""), (unit) => unit.charCodeAt(0)).buffer;
      for (const body of [robots, new TextEncoder().encode(robots), utf16]) {
        const rules = root.parseRobotsTxt(body, { mode }).forAgent(agent);
        same(
          name,
          [...allowed, ...disallowed].filter((url) => rules.isAllowed(url)),
          allowed,
        );
      }
    }
  }

  const headers = new Headers([
    ["x-robots-tag", "other: nofollow"],
    ["x-robots-tag", "noindex"],
    ["content-usage", "train-ai=n"],
  ]);
  const meta = root.parseMetaRobots(
    "<meta name=r&#111;bots content='unavailable_after: 5 Mar 2027 10:00 PST'>",
    "a",
  );
  const { listing, follow, usage, page } = root.decide({ url: "/", agent: "a", headers, meta, now });
  same(
    "decide",
    [listing, follow, usage.training, page.unavailableAfter],
    ["none", true, "disallowed", "2027-03-05T18:00:00.000Z"],
  );
  same(
    "lint",
    root.lintRobotsTxt("Disallow: /").map(({ code }) => code),
    ["rule-outside-group"],
  );

  const written = writeRobotsTxt({ block: ["GPTBot"] });
  const blocked = auditRobotsTxt(written).filter(({ allowed }) => !allowed);
  same(
    "audit",
    blocked.map(({ crawler }) => crawler.token),
    ["GPTBot"],
  );
  same(
    "diff",
    diffRobotsTxt("", written).changes.map(({ url, after }) => [url, after]),
    [["/", false]],
  );
  const peer = robotsParser("https://example.com/robots.txt", written);
  same("robots-parser", peer.isAllowed("https://example.com/", "GPTBot"), false);

  const xml = "<urlset><url><loc>https://example.com/?a&amp;b</loc><lastmod>2027-01</lastmod></url></urlset>";
  const zipped = new Response(xml).body.pipeThrough(new CompressionStream("gzip"));
  for (const source of [xml, new Response(xml), zipped])
    same("sitemap", await Array.fromAsync(readSitemap(source)), [
      { kind: "page", url: "https://example.com/?a&b", lastmod: "2027-01-01T00:00:00.000Z" },
    ]);

  const client = createRobotsClient({
    profile: crawlers.YouBot,
    minDelayMs: 10,
    allowPrivate: ["127.0.0.1"],
  });
  const fetched = await client.fetch(`${site}/page`);
  same(
    "fetch",
    [fetched.outcome, fetched.decision?.listing, (await fetched.response?.text())?.length],
    ["fetched", "none", 34],
  );
  same("stream", await (await client.fetch(`${site}/file`)).response.text(), "file");
  same("disallowed", (await client.fetch(`${site}/private`)).outcome, "disallowed");
  same(
    "redirect",
    (await client.fetch(`${site}/moved`)).reason,
    globalThis.document ? "opaque-redirect" : "rule",
  );
  const crawled = await Array.fromAsync(client.fetchAll(client.sitemap(site)));
  same(
    "crawl",
    crawled.map(({ url, outcome }) => [url, outcome]),
    [[`${site}/page`, "fetched"]],
  );
  const politeFetch = client.wrapFetch(fetch);
  same("wrapFetch", await (await politeFetch(`${site}/file`)).text(), "file");
  same(
    "wrapFetch, redirected",
    await politeFetch(`${site}/moved`).catch((error) => error.code ?? error.name),
    globalThis.document ? "TypeError" : "disallowed",
  );
  const resolver = {
    resolve4: async () => ["127.0.0.1"],
    resolve6: async () => [],
    resolvePtr: async () => [],
  };
  const guarded = createRobotsClient({ agent: "a", resolver });
  for (const url of [site, site.replace("127.0.0.1", "site.test")])
    same("guard", (await guarded.fetch(url)).reason, "needs-allowPrivate");

  const { verify } = createVerifier({
    resolver,
    authorities: ["example.com"],
    now: () => now,
    fetch: async () => Response.json({ keys: [jwk] }),
  });
  const request = new Request("https://example.com/", { headers: signed });
  for (const status of ["verified", "spoofed"])
    same("signature", (await verify({ ip: "192.0.2.1", userAgent: "YouBot", request })).status, status);
  same("range", (await verify({ ip: "68.67.112.1", userAgent: "YouBot" })).method, "ip-range");

  const signatureAgent = "https://bot.example";
  const signer = createSigner({ key: await generateSigningKey(), signatureAgent });
  const ownVerifier = createVerifier({
    crawlers: [
      {
        token: "OwnBot",
        keyDirectories: [`${signatureAgent}/.well-known/http-message-signatures-directory`],
      },
    ],
    resolver: { ...resolver, resolve4: async () => ["93.184.216.34"] },
    authorities: ["example.com"],
    fetch: () => signer.directory(),
  });
  const own = new Request("https://example.com/", { headers: await signer.sign("https://example.com/") });
  same(
    "signer",
    (await ownVerifier.verify({ ip: "192.0.2.1", userAgent: "OwnBot", request: own })).status,
    "verified",
  );
  return `${count} checks passed`;
}
