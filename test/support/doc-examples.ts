import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startProxy } from "./proxy.js";
import { ROOT, runNode } from "./run.js";
import { answer, html, redirect, startSite } from "./sites.js";

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

const allBlocksOf = (language) =>
  PAGES.flatMap((page) =>
    [...readPage(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => ({
      page,
      code,
    })),
  );

const needsBrowser = ({ code }) => code.includes("robots-policy/playwright");

/** `npm run test:browser` runs the examples that need Chromium, which are left out here. */
export const blocksOf = (language) => allBlocksOf(language).filter((block) => !needsBrowser(block));
export const browserExamples = () => allBlocksOf("js").filter(needsBrowser);

export const needsRedis = ({ code }) => code.includes("robots-policy/redis");

const OFFLINE =
  "fetch: async () => Response.error(), resolver: { resolvePtr: async () => [], resolve4: async () => [], resolve6: async () => [] },";

/** Runs an example against the built package. `expression; // => value` is checked, and example.com is a local site. */
export async function runExample(code, env = {}) {
  let script = code
    .replace(/^(.+); \/\/ => (.+)$/gm, "assert.deepStrictEqual($1, $2);")
    .replace(/createVerifier\((?:\{|(?=\)))/g, (call) =>
      call.endsWith("{") ? `${call} ${OFFLINE}` : `${call}{ ${OFFLINE} }`,
    );
  if (script.includes("createRobotsClient(")) {
    const site = await startSite({
      "/robots.txt": readPage("examples/robots.txt").replace(/Crawl-delay: 10|https:\/\/example.com/g, ""),
      "/sitemap.xml": "<urlset><url><loc>/shoes</loc></url><url><loc>/cart</loc></url></urlset>",
      "/moved": redirect("/cart"),
      "/.well-known/tdmrep.json": answer(404),
      "*": html("<meta name=robots content=noarchive>", { etag: '"1"' }),
    });
    script = script
      .replaceAll("https://example.com", site.url(""))
      .replaceAll("createRobotsClient({", 'createRobotsClient({ allowPrivate: ["127.0.0.1"], minDelayMs: 0,');
  }
  const folder = mkdtempSync(join(tmpdir(), "example-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (script.includes("bot-key.json")) await runNode(["dist/cli.js", "keygen", join(folder, "bot-key.json")]);
  script = script.replace(/"(bot-key\.json|crawl\.db)"/g, (_, name) => JSON.stringify(join(folder, name)));
  const proxy = script.includes("CRAWL_PROXY") ? { CRAWL_PROXY: (await startProxy()).url } : {};
  const args = ["--input-type=module", "-e", `import assert from "node:assert";\n${script}`];
  const { code: exitCode, stderr } = await runNode(args, {
    env: { CRAWLEE_PERSIST_STORAGE: "0", CRAWLEE_WRITE_METADATA: "0", ...proxy, ...env },
  });
  expect(exitCode, stderr).toBe(0);
}
