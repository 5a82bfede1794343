import type { Database } from "./database.ts";

/** A transaction that has reached the disk when this returns. Ordinary ones may be lost to a power cut, to spare the card. */
export function durably<Result>(database: Database, work: () => Result): Result {
  const ordinary = Number(database.pragma("synchronous", { simple: true }));
  database.pragma("synchronous = FULL");
  try {
    return database.transaction(work).immediate();
  } finally {
    database.pragma(`synchronous = ${ordinary}`);
  }
}
