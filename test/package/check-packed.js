// npm run test:package
import { doesNotMatch, equal, match } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { emptyProject, installPacked, ROOT, run } from "./packed.js";

const ENTRIES = Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).exports)
  .filter((entry) => !entry.endsWith(".json"))
  .map((entry) => `robots-policy${entry.slice(1)}`);
const USE = `
  const [root] = await Promise.all(${JSON.stringify(ENTRIES)}.map(load));
  const { createRobotsClient } = await import("robots-policy/client");
  try { createRobotsClient({}); } catch (error) { console.log(error instanceof root.RobotsPolicyError); }
  console.log(root.parseRobotsTxt(Buffer.from("User-agent: *\\nDisallow: /a")).isAllowed("/a", "abot"));`;

/** Compiles the consumers against the installed declarations, which are checked too. */
function checkTypes(folder) {
  cpSync(join(import.meta.dirname, "consumers"), folder, { recursive: true });
  cpSync(join(import.meta.dirname, "dom-consumer.ts"), join(folder, "dom.ts"));
  cpSync(join(folder, "core.ts"), join(folder, "required.cts"));
  symlinkSync(join(ROOT, "node_modules/@types"), join(folder, "node_modules/@types"));
  const consumers = readdirSync(join(import.meta.dirname, "consumers"));
  for (const more of [["esnext"], ["esnext,dom", "dom.ts", "required.cts"]]) {
    const flags = "--noEmit --strict --exactOptionalPropertyTypes --module nodenext --types node --lib".split(
      " ",
    );
    run(folder, join(ROOT, "node_modules/.bin/tsc"), ...flags, ...more, ...consumers);
    console.log(`The types compile with the libraries ${more[0]}.`);
  }
}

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
const { stderr } = spawnSync("npm", ["install", "--loglevel", "warn", tarball], {
  cwd: emptyProject(),
  encoding: "utf8",
});
doesNotMatch(stderr, /script/i);
checkTypes(folder);
console.log(run(ROOT, "npx", "publint", "run", tarball, "--strict"));
console.log(run(ROOT, "npx", "attw", tarball, "--profile", "esm-only", "--format", "table-flipped"));

const fromGit = emptyProject();
run(fromGit, "npm", "install", "--silent", `git+file://${ROOT}`);
checkInstall(fromGit, "a git URL");
