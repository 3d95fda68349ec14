import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { fetch as undiciFetch } from "undici";
import { describe, expect, it, onTestFinished } from "vitest";
import { createRobotsClient as createPortableClient } from "../../src/entries/client.js";
import { localClient } from "../support/clients.js";
import { mistake } from "../support/errors.js";
import { startProxy } from "../support/proxy.js";
import { runNode } from "../support/run.js";
import { redirect, startSite } from "../support/sites.js";

const RULES = "User-agent: *\nDisallow: /p";
const named = (site, path = "/") => `http://site.test:${site.port}${path}`;

describe.each([
  ["node:http", (client, url) => client.fetch(url), undefined],
  ["Node's fetch as an option", (client, url) => client.fetch(url), fetch],
  ["a wrapped fetch", (client, url) => client.wrapFetch(fetch)(url), undefined],
  ["undici's fetch, wrapped", (client, url) => client.wrapFetch(undiciFetch)(url), undefined],
])("through %s", (_, get, fetch) => {
  it("sends robots.txt, tdmrep.json and every hop through the proxy, with the headers option", async () => {
    const proxy = await startProxy();
    const site = await startSite({ "/robots.txt": RULES, "/": redirect("/a") });
    await get(
      localClient({ fetch, proxy: proxy.url, purpose: "training", headers: { From: "me" } }),
      named(site),
    );
    expect(site.log.map(({ path, headers }) => [path, headers.via, headers.from].join())).toEqual(
      ["/robots.txt", "/.well-known/tdmrep.json", "/", "/a"].map((path) => `${path},proxy,me`),
    );
  });
});

it("asks a function for each URL, and guards those that it sends direct", async () => {
  const proxy = await startProxy();
  const [site, direct] = [await startSite(), await startSite()];
  const client = localClient({
    proxy: async ({ port }) => (Number(port) === site.port ? proxy.url : undefined),
    resolver: { resolve4: async () => ["127.0.0.1"], resolve6: async () => [] },
  });
  const reasons = [];
  for (const url of [named(site), direct.url(), named(direct)])
    reasons.push((await client.fetch(url)).reason);
  expect(reasons).toEqual(["status-200", "status-200", "needs-allowPrivate"]);
  expect([proxy.log.length, direct.log.length]).toEqual([2, 2]);
});

it("still refuses a private literal address", async () => {
  const [proxy, site] = [await startProxy(), await startSite()];
  const result = await localClient({ proxy: proxy.url, allowPrivate: false }).fetch(site.url());
  expect([result.reason, proxy.log]).toEqual(["needs-allowPrivate", []]);
});

describe.each(["http", "https"])("for an %s site", (scheme) => {
  it.each([
    ["is dead", async () => (await startProxy()).url.replace(/\d+$/, await closedPort())],
    ["answers 403", async () => (await startProxy({ status: 403 })).url],
    ["answers 407", async () => (await startProxy({ status: 407 })).url],
    ["has an invalid address", async () => () => "socks5://user:s3cret@127.0.0.1"],
  ])("a proxy that %s means not now, and its password is not shown", async (_, start) => {
    const site = await startSite();
    for (const options of [{}, { fetch }]) {
      const result = await localClient({ proxy: await start(), ...options }).fetch(
        site.url().replace("http", scheme),
      );
      expect([result.outcome, result.reason, site.log]).toEqual(["retry-later", "unreachable", []]);
      expect(inspect(result)).not.toContain("s3cret");
    }
  });
});

async function closedPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

it.each(["socks5://u:s3cret@a", "u:s3cret@a:1", "http://u:1/s3cret@a", "http://u:s3cret%@a", "", 3128, null])(
  "refuses the proxy %j without showing it",
  (proxy) => {
    expect(() => localClient({ proxy })).toThrow(mistake("invalid-option", "proxy"));
    expect(() => localClient({ proxy })).not.toThrow("s3cret");
  },
);

it("refuses a proxy that the runtime has no way to use", () => {
  expect(() => createPortableClient({ agent: "a", proxy: "http://127.0.0.1:1" })).toThrow(
    mistake("invalid-option", "proxy"),
  );
});

const script = (url, options = "") => [
  "--input-type=module",
  "-e",
  `import { createRobotsClient } from "robots-policy/client";
   const client = createRobotsClient({ agent: "a", minDelayMs: 0, allowPrivate: ["127.0.0.1"], ${options} });
   console.log((await client.fetch("${url}")).reason, (await client.wrapFetch(fetch)("${url}")).status);`,
];

it("tunnels to an HTTPS site with CONNECT", async () => {
  const folder = mkdtempSync(join(tmpdir(), "tls-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
  const subject = ["-subj", "/CN=site.test", "-addext", "subjectAltName=DNS:site.test"];
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "ed25519", "-nodes", ...subject, "-keyout", key, "-out", cert],
    { stdio: "ignore" },
  );
  const seen = [];
  const server = createServer(
    { key: readFileSync(key), cert: readFileSync(cert) },
    ({ url, headers }, response) => {
      seen.push(url + (headers["proxy-authorization"] ?? ""));
      response.end(RULES);
    },
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const proxy = await startProxy();
  const host = `site.test:${server.address().port}`;
  const { stdout } = await runNode(script(`https://${host}/a`, `proxy: "${proxy.url}"`), {
    env: { NODE_EXTRA_CA_CERTS: cert },
  });
  expect([stdout, seen, new Set(proxy.log)]).toEqual([
    "status-200 200\n",
    ["/robots.txt", "/a", "/a"],
    new Set([`CONNECT ${host}`]),
  ]);
});

it.each([
  [[], {}, 0],
  [[], { NODE_USE_ENV_PROXY: "1" }, 3],
  [["--use-env-proxy"], {}, 3],
  [["--use-env-proxy"], { NO_PROXY: "127.0.0.1" }, 0],
])("with HTTP_PROXY, %j and %j, sends %i requests through it", async (flags, env, count) => {
  const [proxy, site] = [await startProxy(), await startSite()];
  const { stdout } = await runNode([...flags, ...script(site.url())], {
    env: { HTTP_PROXY: proxy.url, ...env },
  });
  expect([stdout, site.log.filter(({ headers }) => headers.via).length]).toEqual(["status-200 200\n", count]);
});

it("the command line obeys HTTP_PROXY unasked", async () => {
  const [proxy, site] = [await startProxy(), await startSite({ "/robots.txt": RULES })];
  const { stdout } = await runNode(["dist/cli.js", "check", named(site, "/p"), "--agent", "a"], {
    env: { HTTP_PROXY: proxy.url },
  });
  expect([stdout.split(" ")[0], proxy.log]).toEqual(["disallowed", [`GET ${named(site, "/robots.txt")}`]]);
});

it.each([400, 401, 451])("does not take a proxy's %i for a missing robots.txt", async (status) => {
  const [proxy, site] = [await startProxy({ status }), await startSite()];
  expect((await localClient({ proxy: proxy.url }).check(site.url())).verdict).toBe("retry-later");
});

it("a wrapped fetch takes the proxy whatever its options say, and must wait if the proxy fails later", async () => {
  const [good, site] = [await startProxy(), await startSite()];
  let proxy = good.url;
  const politeFetch = localClient({ proxy: () => proxy }).wrapFetch(fetch);
  await politeFetch(site.url(), { dispatcher: undefined });
  expect(site.pages().map(({ headers }) => headers.via)).toEqual(["proxy"]);
  for (proxy of [good.url.replace(/\d+$/, await closedPort()), (await startProxy({ status: 407 })).url])
    await expect(politeFetch(site.url())).rejects.toMatchObject({
      code: "retry-later",
      retryAt: expect.any(Number),
    });
});
