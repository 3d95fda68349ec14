import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/adapters/browser/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    fileParallelism: false,
    testTimeout: 60_000,
  },
});
