import { chmodSync, existsSync } from "node:fs";
import { type Cancel, type Clock, every } from "../core/clock.ts";
import type { Fault } from "../core/fault.ts";
import { faultText } from "../core/fault.ts";
import type { SourceHealth } from "../core/health.ts";
import { DAY_MS, HOUR_MS } from "../core/time.ts";
import type { Log } from "../runtime/log.ts";
import { type DataFolder, dataFolder, lockFolder, unusable } from "./data-folder.ts";
import { type Database, FORMAT, openDatabase } from "./database.ts";
import { createDocuments } from "./documents.ts";
import { examine, forgetStop, recover, recoverySchema } from "./recovery.ts";
import { alsoName, removeUnfinished, takenAtMs, takeSnapshot } from "./snapshots.ts";
import { recoveryFault, snapshotFault, storeHealth } from "./store-health.ts";

const SNAPSHOT_EVERY_MS = 7 * DAY_MS;

interface StoreSetup {
  dataDir: string;
  clock: Clock;
  log: Log;
}

export interface Store {
  database: Database;
  /** Begins the weekly snapshots. */
  start(): void;
  /** Closes the database and frees the folder, started or not. */
  stop(): Promise<void>;
  health(): SourceHealth[];
}

function lastRecovery(database: Database) {
  return createDocuments(database).open("store.recovery", recoverySchema);
}

async function openSound(folder: DataFolder, { clock, log }: StoreSetup): Promise<Database> {
  const { format, recovery } = await recover(folder, clock.nowMs());
  removeUnfinished(folder);
  forgetStop(folder);
  if (recovery?.setAsideIn) log.error(faultText(recoveryFault(recovery)));
  else if (recovery) log.info("The database was missing, as it is after a restore, and was taken from its snapshot.");
  if (format > 0 && format < FORMAT) {
    await takeSnapshot(folder, clock.nowMs());
    await alsoName(folder.latest, folder.beforeMigration);
    log.info(`Took a snapshot, and is bringing the database from format ${format} to ${FORMAT}.`);
  }
  const database = openDatabase(folder.database);
  chmodSync(folder.database, 0o600);
  if (recovery?.setAsideIn) lastRecovery(database).write(recovery);
  return database;
}

function runStore(folder: DataFolder, database: Database, unlock: Cancel, { clock, log }: StoreSetup): Store {
  const recovery = lastRecovery(database).read();
  let fault: Fault | null = null;
  let taking: Promise<void> | null = null;
  let cancelTimer: Cancel | null = null;

  async function snapshotIfDue(): Promise<void> {
    try {
      const lastMs = takenAtMs(folder.latest);
      // A snapshot from the future was taken by a wrong clock, and must not put off the next for years.
      if (lastMs === null || Math.abs(clock.nowMs() - lastMs) >= SNAPSHOT_EVERY_MS) {
        await takeSnapshot(folder, clock.nowMs());
      }
      fault = null;
    } catch (error) {
      const found = snapshotFault(folder, error);
      if (found.cause !== fault?.cause) log.error({ err: error }, faultText(found));
      fault = found;
    }
  }

  return {
    database,
    start() {
      cancelTimer ??= every(clock, HOUR_MS, () => {
        taking ??= snapshotIfDue().finally(() => {
          taking = null;
        });
      });
    },
    async stop() {
      cancelTimer?.();
      await taking;
      if (!database.open) return;
      database.close();
      // The Supervisor runs no backup script for a stopped add-on, and leaves the live files out all the same.
      if (!existsSync(`${folder.database}-wal`)) await alsoName(folder.database, folder.stopped).catch(() => {});
      unlock();
    },
    health: () => [storeHealth(folder, clock.nowMs(), { recovery, snapshot: fault })],
  };
}

/** For the one server of a data folder. Rejects with an `OwnerError`. */
export async function openStore(setup: StoreSetup): Promise<Store> {
  const folder = dataFolder(setup.dataDir);
  let unlock: Cancel | undefined;
  try {
    unlock = lockFolder(folder);
    return runStore(folder, await openSound(folder, setup), unlock, setup);
  } catch (error) {
    unlock?.();
    throw unusable(folder, error);
  }
}

/** For a short command, whether or not a server is running. It never migrates or repairs under one. */
export async function withDatabase<Result>(setup: StoreSetup, use: (database: Database) => Result): Promise<Result> {
  const folder = dataFolder(setup.dataDir);
  let database: Database;
  try {
    const ready = existsSync(folder.database) && examine(folder.database, "format") === FORMAT;
    if (!ready) await (await openStore(setup)).stop();
    database = openDatabase(folder.database);
  } catch (error) {
    throw unusable(folder, error);
  }
  try {
    return await use(database);
  } catch (error) {
    throw unusable(folder, error);
  } finally {
    database.close();
  }
}
