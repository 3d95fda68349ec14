import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { ROOT } from "../support/run.js";

async function bundle(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
    logLevel: "error",
  });
  return outputFiles[0].text;
}

it.each([
  ["{ parseRobotsTxt }", 11_000],
  ["{ parseRobotsTxt, parseXRobotsTag, parseMetaTags, decide }", 19_000],
  ["*", 47_000],
])("export %s stays within %i bytes, minified and gzipped", async (names, limit) => {
  const size = gzipSync(await bundle(`export ${names} from "robots-policy"`), { level: 9 }).length;
  console.log(`export ${names}: ${size} bytes`);
  expect(size).toBeLessThanOrEqual(limit);
});

it.each(["crawlers", "authoring", "sitemap", "robots-parser", "client", "sign", "verify"])(
  "no Node module reaches a browser bundle of %s",
  async (entry) => {
    expect(await bundle(`export * from "robots-policy/${entry}"`)).not.toMatch(/["']node:/);
  },
);
