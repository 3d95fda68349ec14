import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "./support/run.js";

/** A part may import only from the rows above its own. Files directly in `src` are the base. */
const LAYERS = [
  ["base"],
  ["robots-txt", "page"],
  ["usage", "crawlers", "net"],
  ["decide.ts", "lint"],
  ["index.ts", "client", "verify"],
  ["redis", "crawlee", "cli"],
];
const MAY_USE_NODE = /^cli\/|^(?:client|verify)\/node/;

const partOf = (file) =>
  LAYERS.flat().includes(file.split("/")[0]) || file.includes("/") ? file.split("/")[0] : "base";
const layerOf = (file) => LAYERS.findIndex((parts) => parts.includes(partOf(file)));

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
        isStatic: !typeOnly && !lazy,
        target: /^\..*\.js$/.test(name) && join(dirname(file), name).replace(/js$/, "ts"),
      };
    }),
  );
const internal = imports.filter(({ target }) => target);

it("imports run one way between parts", () => {
  expect(internal.length).toBeGreaterThan(200);
  expect(
    internal.filter(
      ({ file, target }) =>
        layerOf(target) < 0 || (partOf(file) !== partOf(target) && layerOf(target) >= layerOf(file)),
    ),
  ).toEqual([]);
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

it("only the command line and the Node entries import Node's modules", () => {
  expect(imports.filter(({ file, name }) => name.startsWith("node:") && !MAY_USE_NODE.test(file))).toEqual(
    [],
  );
});

it.each(
  Object.entries({
    index: [
      "RobotsPolicyError",
      "decide",
      "isFollowable",
      "lintRobotsTxt",
      "parseMetaRobots",
      "parseMetaTags",
      "parseRobotsTxt",
      "parseXRobotsTag",
      "productToken",
      "readExtensions",
    ],
    crawlers: ["crawlers"],
    client: ["createMemoryStore", "createRobotsClient", "robotsAccess"],
    redis: ["createRedisStore"],
    crawlee: ["obeyRobots"],
    verify: ["createRangeCheck", "createReverseDnsCheck", "createSignatureCheck", "createVerifier"],
  }),
)("%s exports these names in both builds, and the reference has them", async (entry, names) => {
  for (const folder of ["dist", "dist/node"])
    expect(Object.keys(await import(join(ROOT, folder, `${entry}.js`))).sort()).toEqual(names);
  const reference = readFileSync(join(ROOT, "docs/api.md"), "utf8");
  expect(names.filter((name) => !reference.includes(`\`${name}`))).toEqual([]);
});
