import { OwnerError } from "../runtime/owner-error.ts";
import { systemClock } from "../runtime/system-clock.ts";
import { dataFolder } from "../store/data-folder.ts";
import { takeSnapshot } from "../store/snapshots.ts";
import { snapshotFault } from "../store/store-health.ts";

/** Run before a backup, beside the server. Prints the snapshot's path. */
export async function snapshot(dataDir: string): Promise<void> {
  const folder = dataFolder(dataDir);
  try {
    await takeSnapshot(folder, systemClock.nowMs());
  } catch (error) {
    const { cause, cure } = snapshotFault(folder, error);
    throw new OwnerError(cause, cure);
  }
  process.stdout.write(`${folder.latest}\n`);
}
