import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Every other script in this folder is a part. Each gets a process of its own, so that none warms up or slows another.
// `npm run bench -- planner` runs the parts whose names begin with "planner".
const folder = fileURLToPath(new URL(".", import.meta.url));
const parts = readdirSync(folder)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -".ts".length));

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !parts.some((part) => part.startsWith(name)));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${parts.join(", ")}.`);
  process.exit(2);
}

for (const part of parts) {
  if (wanted.length > 0 && !wanted.some((name) => part.startsWith(name))) continue;
  console.log(`\n== ${part}`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", `${folder}${part}.ts`], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
