import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    crawlers: "src/crawlers/index.ts",
    client: "src/client/index.ts",
    "client-node": "src/client/node.ts",
    verify: "src/verify/index.ts",
    "verify-node": "src/verify/node.ts",
    cli: "src/cli/main.ts",
    redis: "src/redis/index.ts",
    crawlee: "src/crawlee/index.ts",
  },
  format: ["esm", "cjs"],
  target: "es2022",
  removeNodeProtocol: false,
  dts: true,
  clean: true,
  // Entries share chunks, so there is one error class in each module format.
  splitting: true,
  treeshake: true,
});
