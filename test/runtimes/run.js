// npm run test:runtimes
// Installs the packed package and the other runtimes outside the checkout, and runs checks.js in each.
import { equal } from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { launchChromium } from "../browser/chromium.js";
import { emptyProject, installPacked, ROOT, run } from "../package/packed.js";
import { createSigner, SIGNED_AT } from "../support/signer.js";
import { route } from "./site.js";

const { folder } = installPacked();
const tools = emptyProject();
run(tools, "npm", "install", "--silent", "deno@2.9.6", "bun@1.5.0", "workerd@1.20261229.1");
const tool = (name) => join(tools, "node_modules/.bin", name);

const server = createServer(({ url }, response) => {
  const [status, body, headers] = route(url);
  response.writeHead(status, headers).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const signer = createSigner();
const fixture = (mode) => [mode, JSON.parse(readFileSync(join(ROOT, `fixtures/${mode}.json`), "utf8"))];
const input = {
  fixtures: Object.fromEntries(["rfc9309", "google", "legacy"].map(fixture)),
  signed: signer.headers(),
  jwk: signer.jwk,
  now: SIGNED_AT,
  site: `http://127.0.0.1:${server.address().port}`,
};

for (const name of ["checks.js", "site.js"])
  copyFileSync(join(import.meta.dirname, name), join(folder, name));
const start = `import { runChecks } from "./checks.js"; const run = () => runChecks(${JSON.stringify(input)});`;
const bundle = (tail, options) =>
  buildSync({
    stdin: { contents: start + tail, resolveDir: folder },
    bundle: true,
    write: false,
    logLevel: "error",
    ...options,
  }).outputFiles[0].text;
const files = {
  "main.js": `${start} console.log(await run());`,
  "worker.js": bundle("export default { async test() { console.log(await run()); } };", {
    format: "esm",
    conditions: ["workerd", "worker"],
  }),
  "config.capnp": `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [
      (name = "main", worker = (modules = [(name = "worker.js", esModule = embed "worker.js")], compatibilityDate = "2025-01-01", globalOutbound = "site")),
      (name = "site", worker = (modules = [(name = "site.js", esModule = embed "site.js")], compatibilityDate = "2025-01-01")),
    ]);`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

const results = new Set();
function record(name, output) {
  const result = /\d+ checks passed/.exec(output)?.[0];
  if (!result) throw new Error(`${name} did not finish:\n${output}`);
  results.add(result);
  console.log(`${name}: ${result}`);
}

for (const [binary, ...args] of [
  [process.execPath, "main.js"],
  [tool("deno"), "run", "--allow-net=127.0.0.1,site.test", "--allow-read", "--allow-env", "main.js"],
  [tool("bun"), "--no-install", "main.js"],
  [tool("workerd"), "test", "config.capnp"],
]) {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const { stdout, stderr } = await promisify(execFile)(binary, args, { cwd: folder, env, timeout: 120_000 });
  record(
    `${binary.split("/").at(-1)} ${/\d[\d.-]+/.exec(run(folder, binary, "--version"))}`,
    stdout + stderr,
  );
}

const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(input.site);
await page.addScriptTag({ content: bundle("globalThis.run = run;") });
record(`Chromium ${browser.version()}`, await page.evaluate("run()").finally(() => browser.close()));
server.close().closeAllConnections();
equal(results.size, 1);
