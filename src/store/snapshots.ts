import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { chmod, link, mkdir, open, rename, rm, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type DataFolder, freeBytes, LEAST_FREE_BYTES } from "./data-folder.ts";
import { copyInThread } from "./snapshot-thread.ts";

const UNFINISHED = "unfinished-";

async function flush(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

/** Has `write` make a file, and gives it the name `target` only once it is whole and on the disk. */
export async function writeWhole(folder: DataFolder, target: string, write: (path: string) => Promise<void>) {
  await mkdir(folder.snapshots, { recursive: true, mode: 0o700 });
  const unfinished = join(folder.snapshots, UNFINISHED + randomUUID());
  try {
    await write(unfinished);
    await chmod(unfinished, 0o600);
    await flush(unfinished);
    await rename(unfinished, target);
    if (process.platform === "win32") return;
    const parent = await open(dirname(target));
    await parent.sync().finally(() => parent.close());
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** What a kill in the middle of a snapshot left behind. */
export function removeUnfinished(folder: DataFolder): void {
  const names = existsSync(folder.snapshots) ? readdirSync(folder.snapshots) : [];
  for (const name of names.filter((own) => own.startsWith(UNFINISHED))) rmSync(join(folder.snapshots, name));
}

/** A second name costs no writes. A file system without links goes without it. */
export async function alsoName(path: string, name: string): Promise<void> {
  await rm(name, { force: true });
  await mkdir(dirname(name), { recursive: true, mode: 0o700 });
  await link(path, name).catch(() => {});
}

/** Safe beside a running server, also from another process. A damaged database never replaces a good snapshot. */
export async function takeSnapshot(folder: DataFolder, nowMs: number): Promise<void> {
  if (freeBytes(folder) < statSync(folder.database).size + LEAST_FREE_BYTES) {
    throw Object.assign(new Error("a snapshot would fill the disk"), { code: "ENOSPC" });
  }
  await writeWhole(folder, folder.latest, async (path) => {
    await copyInThread(folder.database, path);
    await utimes(path, new Date(nowMs), new Date(nowMs));
    if (existsSync(folder.latest)) await alsoName(folder.latest, folder.previous);
  });
}

export function takenAtMs(snapshot: string): number | null {
  const file = statSync(snapshot, { throwIfNoEntry: false });
  return file ? Math.round(file.mtimeMs) : null;
}
