import { defineConfig } from "vitest/config";

const againstRealPrograms = { fileParallelism: false, testTimeout: 240_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/ha/**", "test/browser/**"],
          maxWorkers: "100%",
          // Limits for a hang, not for speed: small boards and busy machines must pass too.
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "ha", include: ["test/ha/**/*.test.ts"], ...againstRealPrograms } },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...againstRealPrograms } },
    ],
  },
});
