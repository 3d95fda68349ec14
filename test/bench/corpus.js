import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { generateFile, generateUrls, randomSource } from "./generate.js";

export * from "./generate.js";

export const PEER = `robots-parser ${createRequire(import.meta.url)("robots-parser/package.json").version}`;

/** The files of a folder, or generated ones. URLs come from `<folder>-checks.jsonl` when that exists. */
export function loadSites(folder) {
  const random = randomSource(9309);
  const listing = folder && `${folder.replace(/\/$/, "")}-checks.jsonl`;
  const rows =
    listing && existsSync(listing) ? readFileSync(listing, "utf8").trim().split("\n").map(JSON.parse) : [];
  const urlsBySite = new Map(rows.map(({ site, urls }) => [site, urls]));
  const files = folder
    ? readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))])
    : Array.from({ length: 2000 }, (_, index) => [
        `site${index}`,
        Buffer.from(generateFile(random, index % 100 ? 1 + random.below(60) : 500 + random.below(3000))),
      ]);
  // Peers differ in how much of a larger file they read, so it would not be the same job.
  return files
    .filter(([, bytes]) => bytes.length <= 512_000)
    .map(([name, bytes]) => {
      const text = bytes.toString();
      return { name, bytes, text, urls: urlsBySite.get(name) ?? generateUrls(random, text) };
    });
}
