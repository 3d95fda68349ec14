import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

export function run(cwd, command, ...args) {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };
  return execFileSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 600_000,
  });
}

/** An empty project outside the checkout, removed when the process ends. */
export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), "robots-policy-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
  return folder;
}

/** Builds and packs the package, and installs the result in a new project. */
export function installPacked() {
  const folder = emptyProject();
  const tarball = join(folder, run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder).trim());
  run(folder, "npm", "install", "--silent", tarball);
  return { folder, tarball };
}
