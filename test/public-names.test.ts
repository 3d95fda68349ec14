import { expect, it } from "vitest";
import { readPage } from "./support/doc-examples.js";

const NAMES = {
  index:
    "RobotsPolicyError decide describeExplanation isFollowable lintFileFormat lintRobotsTxt parseMetaRobots parseMetaTags parseRobotsTxt parseXRobotsTag productToken readExtensions",
  crawlers: "crawlerPurposes crawlers findCrawler",
  authoring: "auditRobotsTxt diffRobotsTxt lintWithCrawlers writeRobotsTxt",
  sitemap: "isModifiedSince readSitemap",
  "robots-parser": "default",
  client: "RobotsPolicyError createMemoryStore createRobotsClient effectiveRobotsTxt robotsAccess",
  sign: "createSigner generateSigningKey",
  verify: "RobotsPolicyError createRangeCheck createReverseDnsCheck createSignatureCheck createVerifier",
  sqlite: "createSqliteStore",
  redis: "createRedisStore",
  playwright: "obeyRobots",
  crawlee: "obeyRobots",
};

const entries = Object.values(JSON.parse(readPage("package.json")).exports)
  .flatMap((conditions) => [conditions.default, conditions.node])
  .filter(Boolean)
  .map((file) => /([\w-]+)\.js$/.exec(file)[1]);

it.each(entries)("%s exports the documented names and no others", async (entry) => {
  const exported = Object.keys(await import(`../src/entries/${entry}.ts`));
  const names = exported.filter((name) => name !== "module.exports").sort();
  expect(names.join(" ")).toBe(NAMES[entry.replace(/-node$/, "")]);
  expect(names.filter((name) => !readPage("docs/api.md").includes(`\`${name}`))).toEqual([]);
});
