import { defineConfig } from "vitest/config";

export default defineConfig({
  // The first run installs the clients.
  test: { include: ["test/clients/*.check.ts"], testTimeout: 240_000, hookTimeout: 900_000 },
});
