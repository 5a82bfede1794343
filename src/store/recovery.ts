import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, join } from "node:path";
import Sqlite from "better-sqlite3";
import * as z from "zod";
import { OwnerError } from "../runtime/owner-error.ts";
import { type DataFolder, isDamage } from "./data-folder.ts";
import { FORMAT, formatOf } from "./database.ts";
import { takenAtMs, writeWhole } from "./snapshots.ts";

export const recoverySchema = z.object({
  atMs: z.number(),
  /** Where the damaged files went. `null` if the database was missing, as after a backup is restored. */
  setAsideIn: z.string().nullable(),
  /** `null` if there was no sound snapshot. */
  snapshotAtMs: z.number().nullable(),
});

export type Recovery = z.output<typeof recoverySchema>;

/** The format of a sound database (0 if it is empty), or `null` for a damaged one. Changes none of its bytes. */
export function examine(path: string, depth: "format" | "pages"): number | null {
  // Closing a writer would fold a leftover log into the file; a reader would leave an empty log behind.
  const database = new Sqlite(path, { fileMustExist: true, readonly: existsSync(`${path}-wal`) });
  try {
    const format = formatOf(database);
    if (format > FORMAT) throw fromNewerVersion(path, format);
    database.pragma("cache_size = -1000");
    const foreign = format < 0 || (format === 0 && database.prepare("SELECT 1 FROM sqlite_schema").get() !== undefined);
    const sound = depth === "format" || database.pragma("integrity_check(1)", { simple: true }) === "ok";
    return sound && !foreign ? format : null;
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  } finally {
    database.close();
  }
}

function fromNewerVersion(path: string, format: number): OwnerError {
  return new OwnerError(
    `The database ${path} is from a newer Batcontrol Edge (format ${format}; this one reads up to ${FORMAT}), and was left as it is.`,
    "Update Batcontrol Edge, or restore a backup that was made with this version.",
  );
}

function setAside(folder: DataFolder, nowMs: number): string | null {
  // The database goes first: if we are killed between two, the next start finds it missing and moves the rest.
  const files = ["", "-wal", "-shm"].map((ending) => folder.database + ending).filter(existsSync);
  if (files.length === 0) return null;
  mkdirSync(folder.damaged, { recursive: true });
  const target = mkdtempSync(join(folder.damaged, `${new Date(nowMs).toISOString().slice(0, 10)}-`));
  for (const file of files) renameSync(file, join(target, basename(file)));
  return target;
}

/** Leaves a sound database in the folder, or none. Returns its format, and what had to be done for that. */
export async function recover(
  folder: DataFolder,
  nowMs: number,
): Promise<{ format: number; recovery: Recovery | null }> {
  const found = existsSync(folder.database) ? examine(folder.database, "pages") : null;
  if (found) return { format: found, recovery: null };

  // Newest first, by name and not by date, since the clock may have been wrong.
  const snapshots = [folder.stopped, folder.latest, folder.previous, folder.beforeMigration].filter(existsSync);
  // Empty with no snapshot beside it, the first start was cut short. With one, the file has lost its content.
  if (found === 0 && snapshots.length === 0) return { format: 0, recovery: null };
  const snapshot = snapshots.find((path) => examine(path, "pages"));
  const setAsideIn = setAside(folder, nowMs);
  if (!snapshot) {
    const lost = setAsideIn !== null || snapshots.length > 0;
    return {
      format: 0,
      recovery: lost ? { atMs: nowMs, setAsideIn: setAsideIn ?? folder.snapshots, snapshotAtMs: null } : null,
    };
  }
  await writeWhole(folder, folder.database, (path) => copyFile(snapshot, path));
  const recovery = { atMs: nowMs, setAsideIn, snapshotAtMs: takenAtMs(snapshot) };
  return { format: examine(folder.database, "format") ?? 0, recovery };
}

/** Once the database is open again, its second name would show it in the middle of a write. */
export function forgetStop(folder: DataFolder): void {
  rmSync(folder.stopped, { force: true });
}
