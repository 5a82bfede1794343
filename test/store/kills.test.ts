import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { build } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packagePath } from "../../src/runtime/package.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { notesIn, storeBench } from "./store-bench.ts";

/** Bundled, so that it starts in a tenth of the time. */
async function bundledWriter() {
  const folder = scratchFolder();
  const outfile = join(folder, "writer.mjs");
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"));
  await build({
    entryPoints: ["test/store/writer.ts"],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["better-sqlite3"],
  });
  return outfile;
}

test("kills during opening, writing, snapshots and stopping lose no acknowledged write", {
  timeout: 240_000,
}, async () => {
  const [{ open, folder }, writer] = [storeBench(), await bundledWriter()];
  const acknowledged: string[] = [];
  for (const [round, delayMs] of fc.sample(fc.noBias(fc.nat(100)), { seed: 8, numRuns: 30 }).entries()) {
    const child = spawn(process.execPath, [writer, folder.root, String(round)], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const closed = once(child, "close");
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
    });
    await once(child.stdout, "data");
    await setTimeout(delayMs);
    child.kill("SIGKILL");
    expect(await closed).toEqual([null, "SIGKILL"]);
    acknowledged.push(...printed.split("\n").slice(1, -1));
  }
  const kept = new Set(notesIn((await open()).database));
  expect(acknowledged).not.toEqual([]);
  expect(acknowledged.filter((name) => !kept.has(name))).toEqual([]);
  expect(existsSync(folder.damaged)).toBe(false);
});
