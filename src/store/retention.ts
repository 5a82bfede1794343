import type { Database } from "./database.ts";

/** Few enough to delete without holding up the event loop. */
const ROWS_PER_STEP = 1000;

export interface Retention {
  maxAgeMs: number;
  maxRows: number;
}

/** For a table with a rising `id` and a time `at`. */
export function retain(database: Database, table: string, { maxAgeMs, maxRows }: Retention) {
  const trim = database.prepare(`DELETE FROM ${table} WHERE id <= (SELECT max(id) FROM ${table}) - ${maxRows}`);
  const expire = database.prepare<[number]>(
    `DELETE FROM ${table} WHERE id IN (SELECT id FROM ${table} WHERE at < ? LIMIT ${ROWS_PER_STEP})`,
  );
  return {
    trim: () => void trim.run(),
    /** True if more may be due. */
    expire: (nowMs: number) => expire.run(nowMs - maxAgeMs).changes === ROWS_PER_STEP,
  };
}
