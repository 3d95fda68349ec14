import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { crawlers } from "../src/entries/crawlers.js";
import { blocksOf, needsRedis, PAGES, readPage, runExample } from "./support/doc-examples.js";
import { ROOT, runNode } from "./support/run.js";

// `npm run test:redis` runs the rest.
it.each(blocksOf("js").filter((block) => !needsRedis(block)))(
  "example %# in $page runs as shown",
  ({ code }) => runExample(code),
);

it.each(blocksOf("console"))("command %# in $page prints what is shown", async ({ code }) => {
  const [, line, shown] = /^\$ (?:npm install && )?npx robots-policy (.*)\n([^$]*)$/.exec(code);
  const args = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  expect((await runNode(["dist/cli.js", ...args])).stdout).toBe(shown);
});

it("every link leads to a file", () => {
  const links = PAGES.flatMap((page) =>
    [...readPage(page).matchAll(/\]\(([^):#]+)[)#]/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});

it("the crawlers page names every crawler", () => {
  expect(
    Object.keys(crawlers).filter((token) => !readPage("docs/crawlers.md").includes(`\`${token}\``)),
  ).toEqual([]);
});
