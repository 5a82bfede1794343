import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch-folder.ts";
import { NO_SMALL_DISK, onSmallDisk } from "../support/small-disk.ts";

test("a full disk is reported, loses nothing acknowledged, is not taken for damage, and heals with space", (context) => {
  const disk = scratchFolder();
  context.skip(onSmallDisk(disk, "true").status !== 0, NO_SMALL_DISK);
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
