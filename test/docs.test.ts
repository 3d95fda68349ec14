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

const anchorsOf = (page) =>
  [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("every link leads to a file that is in the package, and to a heading that is in the file", () => {
  const shipped = [...JSON.parse(readPage("package.json")).files, "README.md"];
  const links = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    [...readPage(page).matchAll(/\]\(([^):#]*)(?:#([^)]*))?\)/g)].map(([, target, anchor]) => ({
      page,
      file: target ? join(dirname(page), target) : page,
      anchor,
    })),
  );
  const isSound = ({ file, anchor }) =>
    shipped.includes(file.split("/")[0]) &&
    existsSync(join(ROOT, file)) &&
    (!anchor || anchorsOf(file).includes(anchor));
  expect(links.length).toBeGreaterThan(80);
  expect(links.filter((link) => !isSound(link))).toEqual([]);
});

it("the crawlers page names every crawler", () => {
  expect(
    Object.keys(crawlers).filter((token) => !readPage("docs/crawlers.md").includes(`\`${token}\``)),
  ).toEqual([]);
});
