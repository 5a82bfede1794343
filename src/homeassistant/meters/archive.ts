import { DAY_MS, HOUR_MS, slotStart } from "../../core/time.ts";
import type { Link } from "../link.ts";
import { fetchMeasures, fetchRows, type Measure, type Period, type Rows } from "./statistics.ts";

export const HISTORY_MS = 35 * DAY_MS;
/** Coarse counters make short rows jumpy, so they serve only where hourly rows may not be written yet. */
export const RECENT_MS = 2 * HOUR_MS;
/** The recorder writes an hour's row after the hour, and later still when it is busy. */
const OVERLAP_MS = 3 * HOUR_MS;

/** The recorder's rows of the last weeks, for the statistics in use. */
export interface MeterArchive {
  measures: ReadonlyMap<string, Measure>;
  rows: Record<Period, ReadonlyMap<string, Rows>>;
  atMs: number;
}

export function emptyArchive(): MeterArchive {
  return { measures: new Map(), rows: { hour: new Map(), "5minute": new Map() }, atMs: 0 };
}

function newestOf(rows: Rows | undefined): number | null {
  return rows?.size ? Math.max(...rows.keys()) : null;
}

/** Fetches what `before` lacks: weeks for a statistic that is new to it, and the last hours for the others. */
export async function updateArchive(
  link: Link,
  before: MeterArchive,
  statisticIds: readonly string[],
  nowMs: number,
): Promise<MeterArchive> {
  const hourMs = slotStart(nowMs, HOUR_MS);
  const oldestMs = hourMs - HISTORY_MS;
  const measures = await fetchMeasures(link, statisticIds);
  const readable = [...measures].filter(([, { kind }]) => kind !== "unreadable");
  const isKnown = ([id, measure]: [string, Measure]) =>
    Boolean(before.rows.hour.get(id)?.size) && JSON.stringify(before.measures.get(id)) === JSON.stringify(measure);
  const known = new Map(readable.filter(isKnown));
  const newestMs = Math.max(...[...known.keys()].map((id) => newestOf(before.rows.hour.get(id)) ?? oldestMs));
  const sinceMs = Math.max(oldestMs, Math.min(newestMs, hourMs) - OVERLAP_MS);

  const hour = new Map<string, Rows>();
  for (const [id, fresh] of await fetchRows(link, known, "hour", sinceMs)) {
    const rows: Rows = new Map();
    before.rows.hour.get(id)?.forEach((row, startMs) => {
      if (startMs >= oldestMs && startMs < sinceMs) rows.set(startMs, row);
    });
    for (const [startMs, row] of fresh) rows.set(startMs, row);
    hour.set(id, rows);
  }
  // One at a time, so that no reply is large.
  for (const entry of readable.filter(([id]) => !known.has(id))) {
    for (const [id, rows] of await fetchRows(link, new Map([entry]), "hour", oldestMs)) hour.set(id, rows);
  }
  const recent = await fetchRows(link, new Map(readable), "5minute", hourMs - RECENT_MS);
  return { measures, rows: { hour, "5minute": recent }, atMs: nowMs };
}
