import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { defineConfig, type Options } from "tsup";

const { resolve } = createRequire(import.meta.url);

/** The folder of an installed package, as `from` would find it. */
function folderOf(name: string, from = "."): string {
  const entry = resolve(name, { paths: [from] });
  return entry.slice(0, entry.lastIndexOf(name) + name.length);
}

// The root entry's libraries are dev dependencies, so the parts that it uses are bundled: loading them as packages
// doubles the start-up time of a Node process. Their licences ship beside them.
const bytes = dirname(resolve("@exodus/bytes/encoding-browser.js"));
const BUNDLED = [
  bytes,
  folderOf("htmlparser2"),
  folderOf("entities", folderOf("htmlparser2")),
  folderOf("structured-headers"),
];

function writeLicences(): void {
  const notices = BUNDLED.map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return `${name} ${version}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
  });
  writeFileSync("dist/THIRD_PARTY_LICENSES.txt", notices.join("\n\n"));
}

// This build of the decoder leaves the work to the runtime's TextDecoder.
const alias = { "@exodus/bytes/encoding-browser.js": join(bytes, "encoding-browser.browser.js") };
/**
 * Members that no caller and no library sees. A user's minifier cannot know that it may shorten them. What `decide`
 * reads from its arguments must not be here: they may come from the other build.
 */
const INTERNAL_MEMBERS =
  /^(?:dialect|lines|spans|agentsEnd|selection|field|nameOf|firstMatch|wildcards|foldsQuery|exemptsRobotsTxt|indexAllowsDirectory|spellings|sieve|bytes|entryOfLine|root|reserve|insertRun|setRule|agentLines|finish|raw|count|contentOf|trimBlanks|knownKeys|agentToken|pathOf|patternOf|kindOf|startOf|addRule|scanned|firstLine)$/;

/** esbuild turns each top-level `const` into a `var`, which an engine must load and test at every use. */
const keepConstants: NonNullable<Options["plugins"]>[number] = {
  name: "keep-constants",
  renderChunk: (code) => ({ code: code.replace(/^var (?=[A-Z][A-Z\d_]+ = )/gm, "const ") }),
};

const forNode: Options = {
  target: "es2022",
  removeNodeProtocol: false,
  // Entries share chunks, so each module format has one error class.
  splitting: true,
  treeshake: true,
  define: { SHORTCUTS: "true" },
  plugins: [keepConstants],
  esbuildOptions: (options) => Object.assign(options, { alias }),
};

/** For browsers and other runtimes, where size counts for more. */
const portable: Options = {
  ...forNode,
  define: { SHORTCUTS: "false" },
  plugins: [],
  minifySyntax: true,
  esbuildOptions: (options) => Object.assign(options, { alias, mangleProps: INTERNAL_MEMBERS }),
};

export default defineConfig(({ dts = true }) => {
  // The builds run side by side, so neither may clean for itself.
  if (dts) rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist", { recursive: true });
  writeLicences();
  const library = (platform: "node" | "index"): Options["entry"] => ({
    index: "src/index.ts",
    client: `src/client/${platform}.ts`,
    verify: `src/verify/${platform}.ts`,
    crawlers: "src/crawlers/index.ts",
    redis: "src/redis/index.ts",
    crawlee: "src/crawlee/index.ts",
  });
  return [
    { ...portable, entry: library("index"), format: ["esm", "cjs"], dts },
    { ...forNode, entry: library("node"), format: ["esm", "cjs"], outDir: "dist/node" },
    { ...forNode, entry: { main: "src/cli/main.ts" }, format: "esm", outDir: "dist/cli" },
  ];
});
