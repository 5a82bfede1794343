import type { Fault } from "../core/fault.ts";
import type { SourceHealth } from "../core/health.ts";
import { healthRow, verdictOn } from "../core/health.ts";
import { DAY_MS } from "../core/time.ts";
import { type DataFolder, FREE_SOME_SPACE, freeBytes, isDamage, LEAST_FREE_BYTES, unusable } from "./data-folder.ts";
import type { Recovery } from "./recovery.ts";
import { takenAtMs } from "./snapshots.ts";

const RECOVERY_SHOWN_MS = 7 * DAY_MS;

export function recoveryFault({ setAsideIn, snapshotAtMs }: Recovery): Fault {
  const start =
    snapshotAtMs === null
      ? "There was no sound snapshot, so we started with an empty one."
      : `We started from the snapshot of ${new Date(snapshotAtMs).toISOString().slice(0, 16).replace("T", " ")} UTC.`;
  return {
    cause: `The database was damaged, and is kept in ${setAsideIn}. ${start}`,
    cure: "Check keys, overrides and settings, since later changes to them are lost. If it happens again, replace the SD card or disk.",
  };
}

export function snapshotFault(folder: DataFolder, error: unknown): Fault {
  if (isDamage(error)) {
    return {
      cause: "The database is damaged.",
      cure: "Restart Batcontrol Edge: it sets the file aside and starts from the last snapshot.",
    };
  }
  const { cause, cure } = unusable(folder, error).fault;
  return { cause: `No snapshot of the database could be taken. ${cause}`, cure };
}

function diskFault(folder: DataFolder): Fault | null {
  if (freeBytes(folder) >= LEAST_FREE_BYTES) return null;
  return { cause: "The disk is full or nearly so, and decisions and changes may not be saved.", cure: FREE_SOME_SPACE };
}

/** `updatedAtMs` is the time of the last snapshot. */
export function storeHealth(
  folder: DataFolder,
  nowMs: number,
  known: { recovery: Recovery | null; snapshot: Fault | null },
): SourceHealth {
  try {
    const { recovery } = known;
    const recent = recovery && nowMs - recovery.atMs < RECOVERY_SHOWN_MS ? recoveryFault(recovery) : null;
    const fault = diskFault(folder) ?? known.snapshot ?? recent;
    return healthRow("database", verdictOn(fault), { origin: "default", updatedAtMs: takenAtMs(folder.latest) });
  } catch (error) {
    return healthRow("database", verdictOn(unusable(folder, error).fault), { origin: "default" });
  }
}
