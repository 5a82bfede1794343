import { type Decision, decisionSchema, type JournalEntry } from "../core/decision.ts";
import type { Database } from "./database.ts";

/** Some years of an ordinary home. Counted in rows, so that a clock that jumps cannot empty the journal. */
export const MAX_DECISIONS = 30_000;

interface Row {
  decided_at: number;
  confirmed_at: number;
  mode_changed: number;
  json: string;
}

export interface DecisionStore {
  add(entry: JournalEntry): void;
  /** Rewrites the newest row, but for its `decided_at`. */
  amendLast(confirmedAtMs: number, decision: Decision): void;
  count(): number;
  newestFirst(limit: number, offset: number): JournalEntry[];
  /** The last one decided at or before that time. */
  decidedBy(timeMs: number): JournalEntry | null;
  modeChangesSince(timeMs: number): number;
  /** When the newest row's mode began, over rows that changed only its power or reason. A longer gap ends the run. */
  modeSinceMs(longestGapMs: number): number | null;
}

function entryOf(row: Row): JournalEntry {
  return {
    decidedAtMs: row.decided_at,
    confirmedAtMs: row.confirmed_at,
    modeChanged: row.mode_changed === 1,
    decision: decisionSchema.parse(JSON.parse(row.json)),
  };
}

// Only the oldest rows are ever removed, so ids have no gaps: counting and paging are arithmetic, at any size.
const NEWEST_ID = "(SELECT max(id) FROM decisions)";

export function createDecisionStore(database: Database): DecisionStore {
  const insert = database.prepare<[number, number, string, number, string]>(
    "INSERT INTO decisions (decided_at, confirmed_at, mode, mode_changed, json) VALUES (?, ?, ?, ?, ?)",
  );
  const trim = database.prepare(`DELETE FROM decisions WHERE id <= ${NEWEST_ID} - ${MAX_DECISIONS}`);
  const amend = database.prepare<[number, string]>(
    `UPDATE decisions SET confirmed_at = ?, json = ? WHERE id = ${NEWEST_ID}`,
  );
  const count = database
    .prepare<[], number | null>(`SELECT ${NEWEST_ID} - (SELECT min(id) FROM decisions) + 1`)
    .pluck();
  const page = database.prepare<[number, number], Row>(
    `SELECT * FROM decisions WHERE id <= ${NEWEST_ID} - ? ORDER BY id DESC LIMIT ?`,
  );
  const before = database.prepare<[number], Row>(
    "SELECT * FROM decisions WHERE decided_at <= ? ORDER BY decided_at DESC, id DESC LIMIT 1",
  );
  const changes = database
    .prepare<[number], number>("SELECT count(*) FROM decisions WHERE decided_at >= ? AND mode_changed")
    .pluck();

  const runStart = database
    .prepare<[number], number>(
      `SELECT this.decided_at FROM decisions this LEFT JOIN decisions prior ON prior.id = this.id - 1
       WHERE this.mode_changed OR prior.id IS NULL OR this.decided_at - prior.confirmed_at NOT BETWEEN 0 AND ?
       ORDER BY this.id DESC LIMIT 1`,
    )
    .pluck();

  return {
    add: database.transaction(({ decidedAtMs, confirmedAtMs, modeChanged, decision }: JournalEntry) => {
      insert.run(decidedAtMs, confirmedAtMs, decision.command.mode, Number(modeChanged), JSON.stringify(decision));
      trim.run();
    }),
    amendLast: (confirmedAtMs, decision) => void amend.run(confirmedAtMs, JSON.stringify(decision)),
    count: () => count.get() ?? 0,
    newestFirst: (limit, offset) => page.all(offset, limit).map(entryOf),
    decidedBy(timeMs) {
      const row = before.get(timeMs);
      return row ? entryOf(row) : null;
    },
    modeChangesSince: (timeMs) => changes.get(timeMs) ?? 0,
    modeSinceMs: (longestGapMs) => runStart.get(longestGapMs) ?? null,
  };
}
