import Sqlite from "better-sqlite3";
import { MIGRATIONS } from "./migrations/index.ts";

export type Database = Sqlite.Database;

/** Opens a file, or ":memory:", and brings it to the present format. */
export function openDatabase(path: string): Database {
  const database = new Sqlite(path);
  database.pragma("journal_mode = WAL");
  database
    .transaction(() => {
      const applied = Number(database.pragma("user_version", { simple: true }));
      for (const migration of MIGRATIONS.slice(applied)) database.exec(migration);
      if (applied < MIGRATIONS.length) database.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
  return database;
}
