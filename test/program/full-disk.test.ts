import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch-folder.ts";
import { NO_SMALL_DISK, onSmallDisk } from "../support/small-disk.ts";

test("a disk that fills in mid-charge refuses writes, ends the charge on time, and loses no decision", (context) => {
  const disk = scratchFolder();
  context.skip(onSmallDisk(disk, "true").status !== 0, NO_SMALL_DISK);
  const script = ["--import", "tsx", "test/program/on-small-disk.ts", disk];
  const { stdout, stderr } = onSmallDisk(disk, process.execPath, ...script);
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout)).toEqual({
    before: { accepted: true, mode: "grid_charge", reserve: 11, health: "ok" },
    full: { accepted: false, mode: "grid_charge", reserve: 11, health: "fault" },
    dearAgain: { mode: "self_consumption", reserve: 11, health: "fault" },
    after: { mode: "self_consumption", reserve: 11, health: "ok", changes: 1 },
    recalled: true,
  });
}, 240_000);
