import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/image/*.check.ts"],
    globalSetup: "test/image/support/setup.ts",
    fileParallelism: false,
    // An install may have to compile SQLite.
    testTimeout: 1_200_000,
    hookTimeout: 120_000,
  },
});
