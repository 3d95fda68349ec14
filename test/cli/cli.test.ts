import { spawn } from "node:child_process";
import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ROOT, runNode } from "../support/run.js";
import { answer, html, redirect, startSite } from "../support/sites.js";

const FILE = "examples/robots.txt";
const RULES = "User-agent: *\nDisallow: /cart\n\nUser-agent: GPTBot\nDisallow: /";
const cli = (line, input = "") =>
  runNode(["dist/cli.js", ...(Array.isArray(line) ? line : line.split(" "))], { input });
const ok = (code, stdout) => ({ code, stdout, stderr: "" });

describe("check", () => {
  it("gives each verdict with its line", async () => {
    expect(await cli(`check ${FILE} /cart/1 https://example.com/cart/help /x --agent a`)).toEqual(
      ok(
        1,
        "disallowed  /cart/1  line 3, Disallow: /cart\nallowed     https://example.com/cart/help  line 4, Allow: /cart/help\nallowed     /x  no rule matches\n",
      ),
    );
    expect((await cli(`check ${FILE} /cart/help --agent a`)).code).toBe(0);
    expect(
      (await cli("check - /cart/help --agent a --mode legacy", `${RULES}\nAllow: /cart/help`)).code,
    ).toBe(1);
  });

  it("takes a whole User-Agent in google mode too", async () => {
    const args = ["check", "-", "/a", "--mode", "google", "--agent", "Mozilla/5.0 (compatible; GPTBot/1.1)"];
    expect((await cli(args, RULES)).code).toBe(1);
  });

  it("says when the mode's own size limit cuts the file", async () => {
    const long = `${RULES}\n${"# filler\n".repeat(60_000)}`;
    expect((await cli("check - /a --agent a --mode google", long)).stderr).toContain("size limit");
    expect((await cli("check - /a --agent a", long)).stderr).toBe("");
  });

  it("streams URLs from standard input, however they were saved", async () => {
    const { code, stdout } = await cli(
      `check ${FILE} --agent a --json`,
      `\ufeff/cart\r\n\r\n /"é\\ \r${"/x\n".repeat(50_000)}/${"y".repeat(99_999)}\n/last`,
    );
    const rows = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([code, rows.length, rows[1].url, rows.at(-2).reason, rows.at(-1).url]).toEqual([
      1,
      50_004,
      '/"é\\',
      "url-too-long",
      "/last",
    ]);
    expect(rows[0]).toEqual({
      url: "/cart",
      allowed: false,
      reason: "rule",
      rule: { type: "disallow", pattern: "/cart", line: 3 },
    });
  });

  it("reads a list of URLs that was saved as UTF-16", async () => {
    const list = "\ufeff/cart\r\n/é😀\r\n";
    const expected = ok(1, "disallowed  /cart  line 3, Disallow: /cart\nallowed     /é😀  no rule matches\n");
    for (const bytes of [Buffer.from(list, "utf16le"), Buffer.from(list, "utf16le").swap16()])
      expect(await cli(`check ${FILE} --agent a`, bytes)).toEqual(expected);
  });

  it("fetches the file of a page's site", async () => {
    const site = await startSite({ "/robots.txt": RULES });
    expect(await cli(`check ${site.url("/cart")} --agent ABot`)).toEqual(
      ok(1, `disallowed  ${site.url("/cart")}  line 2, Disallow: /cart\n`),
    );
    expect((await cli(`check ${site.url("/robots.txt")} --agent ABot`, "/a\n")).stdout).toContain(
      "allowed     /a",
    );
    expect(site.log[0].headers["user-agent"]).toBe("ABot");
    expect((await cli(`check ${site.url()} https://example.com/ --agent ABot`)).code).toBe(2);
  });

  it("tells a missing file from an unreachable one", async () => {
    const [missing, down] = [await startSite(), await startSite({ "/robots.txt": answer(503) })];
    expect(await cli(`check ${missing.url()} --agent a`)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("status 404"),
    });
    expect(await cli(`check ${down.url()} --agent a`)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("status 503"),
    });
  });

  it("names the cause when a file cannot be what was meant", async () => {
    expect((await cli("check - /cart --agent a", Buffer.from(RULES, "utf16le"))).stderr).toContain("UTF-16");
  });

  it("gives no verdict on a binary file", async () => {
    expect(await cli("check - /cart --agent a", gzipSync(RULES))).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/gzip/i),
    });
  });

  it("checks each agent, in its own mode unless told another", async () => {
    const text = "User-agent: *\nDisallow: /\nAllow: /index.html";
    expect(await cli("check - / --agent Googlebot --agent a", text)).toEqual(
      ok(1, "allowed     Googlebot  /  line 3, Allow: /index.html\ndisallowed  a  /  line 2, Disallow: /\n"),
    );
    expect((await cli("check - / --agent Googlebot --mode rfc9309", text)).code).toBe(1);
  });

  it("says once that one file judges several hosts", async () => {
    const check = async (urls) => (await cli(`check ${FILE} --agent a`, urls.join("\n"))).stderr;
    expect(await check(["https://a.example/", "/b", "HTTPS://A.example?c"])).toBe("");
    expect(await check(["https://a.example/", "https://a.example.org/", "https://c.example/"])).toMatch(
      /^[^\n]*several sites[^\n]*\n$/,
    );
  });

  it("ends quietly, but not with 0, when its reader leaves", async () => {
    const child = spawn(process.execPath, ["dist/cli.js", "check", FILE, "--agent", "a"], { cwd: ROOT });
    const errors = child.stderr.toArray();
    child.stdin.on("error", () => {}).end("/x\n".repeat(500_000));
    child.stdout.once("data", () => child.stdout.destroy());
    expect([(await once(child, "exit"))[0], await errors]).toEqual([141, []]);
  });

  it("has colour only on a terminal, and not with NO_COLOR", async () => {
    const onTerminal = [
      "--import",
      "data:text/javascript,process.stdout.isTTY=true",
      "dist/cli.js",
      "check",
      FILE,
      "/",
      "--agent",
      "a",
    ];
    const outputs = await Promise.all([{}, { NO_COLOR: "1" }].map((env) => runNode(onTerminal, { env })));
    expect(outputs.map(({ stdout }) => stdout.includes("\x1b[32m"))).toEqual([true, false]);
  });
});

it.each([
  ["lint", "-"],
  ["lint", "-", "--json"],
  ["check", "-", "/\x1b[2J\x9b\u202e", "--agent", "a"],
  ["crawlers", "-", "/%1B[2J%C2%9B%E2%80%AE"],
  ["page", "-", "--agent", "a"],
])("%s escapes a site's control characters", async (...args) => {
  const { stdout } = await cli(
    args,
    "User-agent: *\nDisallow: /\x1b[2J\x9b\u202e\n\x1b[2J\x9b: <meta name=robots content='\x1b[2J\x9b'>",
  );
  expect([/\[2j/i.test(stdout), /[\x1b\x9b\u202e]/.test(stdout)]).toEqual([true, false]);
});

it("page gives the whole decision, for a site or a saved page", async () => {
  const site = await startSite({
    "/robots.txt": RULES,
    "/": html("<meta name=robots content=noindex>", { "x-robots-tag": "noai" }),
    "/gone": answer(404),
    "/go": redirect("/cart"),
  });
  const [home, forbidden, gone, saved] = await Promise.all([
    cli(`page ${site.url()} --agent a`),
    cli(`page ${site.url("/go")} --agent a --json`),
    cli(`page ${site.url("/gone")} --agent a`),
    cli(
      ["page", "-", "--agent", "a", "--json", "--header", "X-Robots-Tag: nofollow"],
      "<meta name=a content=noarchive>",
    ),
  ]);
  expect(home).toEqual(
    ok(0, expect.stringMatching(/listing +none\n.*training +disallowed\n.*- listing: none, by noindex/s)),
  );
  expect([forbidden.code, JSON.parse(forbidden.stdout)]).toMatchObject([
    1,
    { url: site.url("/cart"), crawl: false, listing: "url-only" },
  ]);
  expect(gone).toMatchObject({ code: 2, stderr: expect.stringContaining("status 404") });
  expect(JSON.parse(saved.stdout)).toMatchObject({ follow: false, archive: false });
});

it("page reads a saved page by its Content-Type", async () => {
  const args = ["page", "-", "--agent", "a", "--json", "--header", "Content-Type: application/xhtml+xml"];
  expect(JSON.parse((await cli(args, "<script/><meta name='a' content='none'/>")).stdout).listing).toBe(
    "none",
  );
});

// These two need no lookup: one is in a listed range, the other has no method.
it("verify exits with 0 only when verified", async () => {
  expect(await cli("verify --ip 68.67.112.106 --user-agent YouBot")).toEqual(
    ok(0, expect.stringMatching(/^verified YouBot: /)),
  );
  expect(await cli("verify --ip 192.0.2.1 --user-agent Bytespider --json")).toEqual(
    ok(1, expect.stringContaining('"status":"unverifiable"')),
  );
});

it.each([
  ["chek", "check"],
  [`check ${FILE} /a`, "--agent"],
  [`check ${FILE} /a --agent a --mode new`, "legacy"],
  [`check ${FILE} --agent a`, "no URLs"],
  [`check ${FILE} cart --agent a`, "got cart"],
  ["check - --agent a", "name the URLs"],
  ["check example.com/page --agent a", "https://example.com/page"],
  ["lint src", "directory"],
  ["lint http://[", "valid URL"],
  [`crawlers ${FILE} cart`, '"/"'],
  [`page ${FILE} --agent a --header noindex`, "Name: value"],
  ["verify --ip 1.2.3 --user-agent a", "1.2.3"],
])("%s exits with 2 and one line", async (line, text) => {
  const { code, stdout, stderr } = await cli(line);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^robots-policy: .*\n$/)]);
  expect(stderr).toContain(text);
});

it.each(["check", "page", "sitemap", "lint", "crawlers", "write", "diff", "verify", "keygen"])(
  "%s --help has examples",
  async (name) => {
    expect(await cli(`${name} --help`)).toEqual(
      ok(0, expect.stringContaining(`Examples:\n  robots-policy ${name} `)),
    );
  },
);
