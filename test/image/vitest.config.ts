import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/image/*.check.ts"],
    globalSetup: "test/image/support/setup.ts",
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 1_200_000,
  },
});
