import { mkdirSync, statfsSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import type { Cancel } from "../core/clock.ts";
import { codeOf, messageOf, OwnerError } from "../runtime/owner-error.ts";

/** These names are a stored format: backups hold them, and `backup_exclude` in config.yaml lists some. */
export function dataFolder(root: string) {
  const snapshots = join(root, "snapshots");
  return {
    root,
    database: join(root, "batcontrol.db"),
    lock: join(root, "server.lock"),
    damaged: join(root, "damaged"),
    snapshots,
    /** The closed database under a second name, from a clean stop until the next start. */
    stopped: join(snapshots, "stopped.db"),
    latest: join(snapshots, "latest.db"),
    previous: join(snapshots, "previous.db"),
    beforeMigration: join(snapshots, "before-migration.db"),
  };
}

export type DataFolder = ReturnType<typeof dataFolder>;

/** Below this, the next write may fail. */
export const LEAST_FREE_BYTES = 8 * 1024 * 1024;

export const FREE_SOME_SPACE = "Free some space, for instance by deleting old backups.";

export function freeBytes(folder: DataFolder): number {
  const { bavail, bsize } = statfsSync(folder.root);
  return bavail * bsize;
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

export function unusable(folder: DataFolder, error: unknown): OwnerError {
  if (error instanceof OwnerError) return error;
  // On a full disk, SQLite's first failure is often to size its shared memory file.
  return /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/.test(codeOf(error))
    ? new OwnerError(`The disk that holds ${folder.root} is full.`, FREE_SOME_SPACE)
    : new OwnerError(
        `The data folder ${folder.root} cannot be used: ${messageOf(error)}.`,
        "Check that it is a folder on a working disk, and that this user may write to it.",
      );
}

/** SQLite's file lock, because the system lets go of it however the process ends. */
export function lockFolder(folder: DataFolder): Cancel {
  mkdirSync(folder.root, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(folder.lock, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new OwnerError(
      `Another Batcontrol Edge is running on the data folder ${folder.root}.`,
      "Stop it first: two controllers must not steer one battery.",
    );
  }
}
