import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { defineConfig } from "tsup";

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

async function writeLicences(): Promise<void> {
  const notices = BUNDLED.map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return `${name} ${version}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
  });
  writeFileSync("dist/THIRD_PARTY_LICENSES.txt", notices.join("\n\n"));
}

const entries = readdirSync("src/entries").map((file) => [basename(file, ".ts"), `src/entries/${file}`]);

export default defineConfig({
  entry: { ...Object.fromEntries(entries), cli: "src/cli/main.ts" },
  format: "esm",
  target: "esnext",
  clean: true,
  removeNodeProtocol: false,
  // Entries share chunks, so there is one error class and one matcher.
  splitting: true,
  // As package.json says. Otherwise chunks keep bare imports of one another, which bundlers warn about.
  treeshake: { moduleSideEffects: false },
  esbuildOptions(options) {
    // This build of the decoder leaves the work to the runtime's TextDecoder.
    options.alias = { "@exodus/bytes/encoding-browser.js": join(bytes, "encoding-browser.browser.js") };
  },
  onSuccess: writeLicences,
});
