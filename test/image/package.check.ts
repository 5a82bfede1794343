import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../ha/support/process.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { SOON } from "./support/container.ts";
import { plainEnvironment, REPOSITORY, run } from "./support/tools.ts";

/** Offers better-sqlite3's installer the binary that is already compiled here, which spares minutes. */
async function withReadyBinary() {
  const [folder, sqlite] = [scratchFolder(), join(REPOSITORY, "node_modules/better-sqlite3")];
  const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  await run("tar", ["-czf", join(folder, name), "build/Release/better_sqlite3.node"], { cwd: sqlite });
  return { ...plainEnvironment(), npm_config_better_sqlite3_local_prebuilds: folder };
}

async function packedTarball() {
  const clone = scratchFolder();
  await run("git", ["clone", "--quiet", REPOSITORY, clone]);
  symlinkSync(join(REPOSITORY, "node_modules"), join(clone, "node_modules"));
  await run("npm", ["pack"], { cwd: clone, env: plainEnvironment() });
  return join(clone, String(readdirSync(clone).find((name) => name.endsWith(".tgz"))));
}

test.each([
  ["npm pack", packedTarball],
  ["a git URL", async () => `git+file://${REPOSITORY}`],
])("the last commit, installed elsewhere from %s, runs the demo", async (_, source) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  await run("nice", ["npm", "install", "--no-audit", "--no-fund", await source()], {
    cwd,
    env: await withReadyBinary(),
  });

  const port = await freePort();
  const demo = spawn("node_modules/.bin/batcontrol-edge", ["demo", "--port", String(port)], {
    cwd,
    env: plainEnvironment(),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(demo, "exit");
  onTestFinished(() => void demo.kill("SIGKILL"));
  const decision = () => fetch(`http://127.0.0.1:${port}/api/v1/decision`).then((response) => response.json(), String);
  await expect.poll(decision, SOON).toMatchObject({ available: true });
  demo.kill();
  expect(await exited).toEqual([0, null]);
});
