import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../../src/runtime/owner-error.ts";

export const NO_SMALL_DISK = "This system lets no process mount a small disk of its own.";

/** Runs a command with 16 MiB mounted at `disk`. The mount is the child's own, and goes with it. */
export function onSmallDisk(disk: string, ...command: string[]) {
  const script = 'mount -t tmpfs -o size=16m small "$0" && exec "$@"';
  return spawnSync("unshare", ["--map-root-user", "--mount", "sh", "-c", script, disk, ...command], {
    encoding: "utf8",
  });
}

/** For that command. Returns a function that frees the space again. */
export function fill(disk: string) {
  const filler = join(disk, "filler");
  try {
    writeFileSync(filler, Buffer.alloc(32 * 1024 * 1024), { flag: "a" });
  } catch (error) {
    if (codeOf(error) !== "ENOSPC") throw error;
  }
  return () => rmSync(filler);
}
