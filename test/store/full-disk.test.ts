import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch-folder.ts";

/** The mount is the child's own, and goes with it. */
function onSmallDisk(folder: string, ...command: string[]) {
  const script = 'mount -t tmpfs -o size=16m small "$0" && exec "$@"';
  return spawnSync("unshare", ["--map-root-user", "--mount", "sh", "-c", script, folder, ...command], {
    encoding: "utf8",
  });
}

test("a full disk is reported, loses nothing acknowledged, is not taken for damage, and heals with space", (context) => {
  const disk = scratchFolder();
  context.skip(onSmallDisk(disk, "true").status !== 0, "This system lets no process mount a small disk of its own.");
  const { stdout, stderr } = onSmallDisk(
    disk,
    process.execPath,
    "--import",
    "tsx",
    "test/store/on-small-disk.ts",
    disk,
  );
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout)).toEqual({
    full: {
      write: "SQLITE_FULL",
      health: expect.stringContaining("disk is full"),
      snapshot: "ENOSPC",
      snapshotKept: true,
    },
    freed: "ok",
    start: expect.stringMatching(/is full\. Free some space/),
    notes: ["before", "after"],
    health: "ok",
  });
});
