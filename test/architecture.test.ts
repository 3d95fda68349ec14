import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "./support/run.js";

const imports = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [
      ...readFileSync(join(ROOT, "src", file), "utf8").matchAll(
        /^(?:im|ex)port (type )?[^;]*?from "([^"]+)"|import\("([^"]+)"/gm,
      ),
    ].map(([, typeOnly, named, lazy]) => {
      const name = named ?? lazy;
      return {
        file,
        name,
        typeOnly: Boolean(typeOnly),
        isStatic: !typeOnly && !lazy,
        target: /^\..*\.js$/.test(name) && join(dirname(file), name).replace(/js$/, "ts"),
      };
    }),
  );
const internal = imports.filter(({ target }) => target);

const CORE = ["robots/", "page/", "usage/", "decide.ts"];
const UNDER_CLIENT = [...CORE, "crawlers/", "http/", "store/", "signatures/", "sitemap/"];
/** What each folder may import besides `base/` and itself. The first row that fits a file is its own. */
const ALLOWED = {
  "base/": [],
  "robots/syntax/": [],
  "robots/match/": ["robots/syntax/"],
  "robots/": [],
  "page/": [],
  "usage/": ["robots/", "page/"],
  "decide.ts": CORE,
  "crawlers/": ["type robots/"],
  "authoring/lint/": ["robots/", "usage/", "authoring/"],
  "authoring/": ["robots/", "usage/", "crawlers/"],
  "http/": [],
  "store/": ["http/"],
  "signatures/": [],
  "sitemap/": ["http/"],
  ...Object.fromEntries(
    ["robots", "pacing", "page", "batch"].map((room) => [`client/${room}/`, [...UNDER_CLIENT, "client/*"]]),
  ),
  "client/": UNDER_CLIENT,
  ...Object.fromEntries(
    ["ip", "signature"].map((room) => [`verify/${room}/`, ["http/", "signatures/", "crawlers/", "verify/*"]]),
  ),
  "verify/": ["http/", "signatures/", "crawlers/"],
  "entries/": [...UNDER_CLIENT, "authoring/", "client/", "verify/", "adapters/"],
  "adapters/": ["entries/"],
  "cli/": ["entries/"],
};
const MAY_USE_NODE = /^cli\/|^http\/node-|^store\/sqlite|^entries\/.*-node\.ts$/;

/** `client/*` stands for the files directly in that folder, and "type" for imports that leave no code. */
function isAllowed({ file, target, typeOnly }) {
  const own = Object.keys(ALLOWED).find((part) => file.startsWith(part));
  return [own, "base/", ...ALLOWED[own]].some((part) =>
    part.endsWith("*")
      ? `${dirname(target)}/*` === part
      : target.startsWith(part) || (typeOnly && `type ${target}`.startsWith(part)),
  );
}

it("each folder imports only what the table allows", () => {
  expect(internal.length).toBeGreaterThan(400);
  expect(
    internal.filter((edge) => !isAllowed(edge)).map(({ file, target }) => `${file} -> ${target}`),
  ).toEqual([]);
});

it("the root entry does not reach the crawlers table or the network", () => {
  const reached = new Set(["entries/index.ts"]);
  for (const each of reached)
    for (const { file, target, typeOnly } of internal) if (file === each && !typeOnly) reached.add(target);
  expect([reached.size > 40, [...reached].filter((file) => /^(?:crawlers|http)\//.test(file))]).toEqual([
    true,
    [],
  ]);
});

it("only the Node parts import Node's modules", () => {
  expect(imports.filter(({ file, name }) => name.startsWith("node:") && !MAY_USE_NODE.test(file))).toEqual(
    [],
  );
});

it("no file imports itself through others", () => {
  let edges = internal.filter(({ isStatic }) => isStatic);
  for (let before = 0; before !== edges.length; ) {
    before = edges.length;
    const importers = new Set(edges.map(({ file }) => file));
    edges = edges.filter(({ target }) => importers.has(target));
  }
  expect(edges).toEqual([]);
});
