import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/kills/*.check.ts"], testTimeout: 1_800_000 } });
