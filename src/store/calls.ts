import { DAY_MS } from "../core/time.ts";
import type { Database } from "./database.ts";
import { type Retention, retain } from "./retention.ts";

const CALL_RETENTION: Retention = { maxAgeMs: 90 * DAY_MS, maxRows: 50_000 };

export const CALL_STATUSES = ["ok", "dry_run", "denied", "error"] as const;

export interface CallRow {
  atMs: number;
  callerId: string;
  credential: string;
  origin: string;
  tool: string;
  argumentsHash: Buffer;
  responseBytes: number;
  durationMs: number;
  status: (typeof CALL_STATUSES)[number];
  errorClass: string | null;
}

export interface CallStore {
  add(rows: readonly CallRow[]): void;
  /** A `callerId` of `null` is everyone. */
  newestFirst(callerId: string | null, limit: number, offset: number): { total: number; rows: CallRow[] };
  expire(nowMs: number): boolean;
}

const COLUMNS = `at AS atMs, caller_id AS callerId, credential, origin, tool, arguments_hash AS argumentsHash,
  response_bytes AS responseBytes, duration_ms AS durationMs, status, error_class AS errorClass`;

export function createCallStore(database: Database): CallStore {
  const { trim, expire } = retain(database, "calls", CALL_RETENTION);
  const insert = database.prepare<CallRow>(
    `INSERT INTO calls VALUES (NULL, @atMs, @callerId, @credential, @origin, @tool, @argumentsHash, @responseBytes,
      @durationMs, @status, @errorClass)`,
  );
  const reader = (where: string) => ({
    count: database.prepare<[object], number>(`SELECT count(*) FROM calls ${where}`).pluck(),
    page: database.prepare<[object], CallRow>(
      `SELECT ${COLUMNS} FROM calls ${where} ORDER BY id DESC LIMIT @limit OFFSET @offset`,
    ),
  });
  const ofEveryone = reader("");
  const ofOne = reader("WHERE caller_id = @callerId");

  return {
    add: database.transaction((rows: readonly CallRow[]) => {
      for (const row of rows) insert.run(row);
      trim();
    }),
    newestFirst(callerId, limit, offset) {
      const { count, page } = callerId === null ? ofEveryone : ofOne;
      return { total: count.get({ callerId }) ?? 0, rows: page.all({ callerId, limit, offset }) };
    },
    expire,
  };
}
