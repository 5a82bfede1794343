import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { buildDashboard } from "./build-dashboard.mjs";
import { buildProgram } from "./build-program.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = fileURLToPath(new URL("../dist", import.meta.url));

await rm(dist, { recursive: true, force: true });
await Promise.all([buildProgram(root, { cli: "src/cli/main.ts" }, dist), buildDashboard(root)]);
