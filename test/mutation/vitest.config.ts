import { defineConfig } from "vitest/config";

// Only the quick tests: each runs once for every mutant that it covers.
export default defineConfig({
  test: {
    include: ["test/{robots-txt,page,usage}/*.test.ts", "test/decide.test.ts"],
    exclude: ["**/hostile.test.ts", "**/large.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 60_000,
    env: { PROPERTY_RUNS: "100", ROBOTS_POLICY_DATA: "none" },
  },
});
