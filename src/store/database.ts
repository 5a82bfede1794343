import Sqlite from "better-sqlite3";
import { MIGRATIONS } from "./migrations/index.ts";

export type Database = Sqlite.Database;

/** The format that this version writes. */
export const FORMAT = MIGRATIONS.length;

export function formatOf(database: Database): number {
  return Number(database.pragma("user_version", { simple: true }));
}

function configure(database: Database): void {
  database.pragma("journal_mode = WAL");
  // A commit survives a kill. A power cut may cost the last half minute, never the database; an SD card is spared
  // a flush for each commit, which would also stall the event loop.
  database.pragma("synchronous = NORMAL");
  database.pragma("wal_autocheckpoint = 500");
  database.pragma(`journal_size_limit = ${4 * 1024 * 1024}`);
  database.pragma("cache_size = -2000");
}

function migrate(database: Database): void {
  if (formatOf(database) >= FORMAT) return;
  database
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(formatOf(database))) database.exec(migration);
      database.pragma(`user_version = ${FORMAT}`);
    })
    .immediate();
}

/** Opens a file, or ":memory:", and brings it to the present format. A data folder is opened by `openStore`. */
export function openDatabase(path: string): Database {
  const database = new Sqlite(path);
  try {
    configure(database);
    migrate(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
