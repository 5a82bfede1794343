import { DAY_MS } from "../core/time.ts";
import type { Database } from "./database.ts";
import { type Retention, retain } from "./retention.ts";

const CHANGE_RETENTION: Retention = { maxAgeMs: 90 * DAY_MS, maxRows: 10_000 };

export interface Change {
  atMs: number;
  credential: string;
  origin: string;
  tool: string;
  subject: string;
  /** `null` is the whole house. */
  inverterId: string | null;
  before: unknown;
  after: unknown;
}

interface ChangeStore {
  /** What the dashboard alone can change (keys, options) may name any inverter, so a limited reader is not shown it. */
  add(change: Change, panelOnly: boolean): void;
  /** `inverterIds` are those that the reader may know of; `null` is all. */
  newestFirst(inverterIds: readonly string[] | null, limit: number, offset: number): { total: number; rows: Change[] };
  expire(nowMs: number): boolean;
}

type Row = Change & { before: string; after: string };

const VISIBLE = `FROM changes WHERE @scope IS NULL OR inverter_id IN (SELECT value FROM json_each(@scope))
  OR (inverter_id IS NULL AND NOT panel_only)`;

export function createChangeStore(database: Database): ChangeStore {
  const { trim, expire } = retain(database, "changes", CHANGE_RETENTION);
  const insert = database.prepare<Row & { panelOnly: number }>(
    `INSERT INTO changes
      VALUES (NULL, @atMs, @credential, @origin, @tool, @subject, @inverterId, @panelOnly, @before, @after)`,
  );
  const count = database.prepare<[object], number>(`SELECT count(*) ${VISIBLE}`).pluck();
  const page = database.prepare<[object], Row>(
    `SELECT at AS atMs, credential, origin, tool, subject, inverter_id AS inverterId, before_json AS before,
      after_json AS after ${VISIBLE} ORDER BY id DESC LIMIT @limit OFFSET @offset`,
  );

  return {
    add(change, panelOnly) {
      const before = JSON.stringify(change.before ?? null);
      const after = JSON.stringify(change.after ?? null);
      insert.run({ ...change, before, after, panelOnly: Number(panelOnly) });
      trim();
    },
    newestFirst(inverterIds, limit, offset) {
      const scope = inverterIds && JSON.stringify(inverterIds);
      return {
        total: count.get({ scope }) ?? 0,
        rows: page
          .all({ scope, limit, offset })
          .map((row) => ({ ...row, before: JSON.parse(row.before), after: JSON.parse(row.after) })),
      };
    },
    expire,
  };
}
