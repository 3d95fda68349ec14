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

it("base imports nothing else", () => {
  expect(
    internal.filter(({ file, target }) => file.startsWith("base/") && !target.startsWith("base/")),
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
