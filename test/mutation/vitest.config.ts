import { defineConfig } from "vitest/config";

// Only the quick tests: each runs once for every mutant that it covers. MUTATION_TESTS picks one of these sets.
const TESTS = {
  robots: ["test/{robots,usage}/*.test.ts"],
  page: ["test/{page,usage}/*.test.ts", "test/{decide,slips}.test.ts"],
  http: ["test/{http,client}/*.test.ts"],
};

export default defineConfig({
  test: {
    include: TESTS[process.env.MUTATION_TESTS] ?? Object.values(TESTS).flat(),
    exclude: ["**/hostile.test.ts", "**/large.test.ts"],
    setupFiles: ["test/support/seed.ts", "test/mutation/loopback-only.ts"],
    testTimeout: 60_000,
    env: { PROPERTY_RUNS: "60", ROBOTS_POLICY_DATA: "none" },
  },
});
