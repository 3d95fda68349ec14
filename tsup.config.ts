import { defineConfig } from "tsup";

export default defineConfig({
  entry: { index: "src/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  dts: true,
  clean: true,
  // Entries share chunks, so there is one error class in each module format.
  splitting: true,
  treeshake: true,
});
