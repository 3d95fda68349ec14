// npm run test:package
import { equal, match } from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyProject, installPacked, ROOT, run } from "./packed.js";

const ENTRIES = ["", "/crawlers", "/client", "/redis", "/crawlee", "/verify"].map(
  (entry) => `robots-policy${entry}`,
);
const USE = `
  const [root, , client] = await Promise.all(${JSON.stringify(ENTRIES)}.map(load));
  try { client.createRobotsClient({}); } catch (error) { console.log(error instanceof root.RobotsPolicyError); }
  console.log(root.parseRobotsTxt(Buffer.from("User-agent: *\\nDisallow: /a")).isAllowed("/a", "abot"));`;
const TYPED = `
  import { decide, parseRobotsTxt } from "robots-policy";
  import { createRobotsClient } from "robots-policy/client";
  import { crawlers } from "robots-policy/crawlers";
  import { createVerifier } from "robots-policy/verify";
  import { parseMetaTags } from "robots-policy";
  import type { IncomingMessage } from "node:http";
  declare const request: IncomingMessage;
  const meta = parseMetaTags(document.querySelectorAll("meta"), "a");
  for (const headers of [request.headers, request.headersDistinct, new Headers()]) decide({ url: "/", agent: "a", meta, headers, robots: parseRobotsTxt("") });
  createRobotsClient({ profile: crawlers.YouBot, fetch }).fetch("").then(({ outcome, response, decision, retryAt }) =>
    outcome === "fetched" ? [response.status, decision.listing] : outcome === "retry-later" && retryAt + 1);
  for (const either of [request, new Request("https://example.com")]) createVerifier({ crawlers }).verify({ request: either });`;

function checkInstall(folder, how) {
  for (const load of [
    "(name) => import(name)",
    "(await import('node:module')).createRequire(import.meta.url)",
  ]) {
    equal(
      run(folder, process.execPath, "--input-type=module", "-e", `const load = ${load};${USE}`),
      "true\nfalse\n",
    );
  }
  const command = join(folder, "node_modules/.bin/robots-policy");
  match(
    run(folder, command, "check", join(ROOT, "examples/robots.txt"), "/cart/help", "--agent", "a"),
    /^allowed .* line 4/,
  );
  console.log(`Installed from ${how}: import, require and the command work.`);
}

const { folder, tarball } = installPacked();
checkInstall(folder, "npm pack");
for (const name of ["typed.mts", "typed.cts"]) writeFileSync(join(folder, name), TYPED);
const compiler = [
  "--noEmit",
  "--strict",
  "--module",
  "nodenext",
  "--types",
  "node",
  "--typeRoots",
  join(ROOT, "node_modules/@types"),
];
console.log(
  run(folder, join(ROOT, "node_modules/.bin/tsc"), ...compiler, "typed.mts", "typed.cts") ||
    "The types fit Node's and the DOM's.",
);
console.log(run(ROOT, "npx", "publint", "run", tarball, "--strict"));
console.log(run(ROOT, "npx", "attw", tarball, "--format", "table-flipped"));

const fromGit = emptyProject();
run(fromGit, "npm", "install", "--silent", `git+file://${ROOT}`);
checkInstall(fromGit, "a git URL");
