import { isMapping } from "../../core/plain-data.ts";
import type { Interval } from "../../core/series.ts";
import { type Fields, keyAmong, listIn, numberIn } from "./payload.ts";
import { instantIn, instantsIn, looksLikeTime } from "./timestamps.ts";

/** A row as written. One with an unknown value still marks where the row before it ends. */
export interface Point {
  startMs: number;
  endMs: number | null;
  value: number | null;
}

const START_KEYS = [
  ...["start", "start_time", "starts_at", "start_date", "start_at", "period_start", "from", "valid_from"],
  ...["start_timestamp", "time_start", "timestamp", "datetime", "time", "hour", "date"],
];
const END_KEYS = [
  ...["end", "end_time", "ends_at", "end_date", "end_at", "period_end", "till", "to", "until", "valid_to"],
  ...["end_timestamp", "time_end"],
];

/** A list of items that each have a time and a value. */
export interface Table {
  /** Which of the value names it uses. */
  valueName: string;
  length: number;
  /** The points of the column that has one of these names. */
  column(names: readonly string[]): Point[];
}

function inOrder(points: readonly Point[]): Point[] {
  return points.toSorted((one, other) => one.startMs - other.startMs);
}

export function tableIn(value: unknown, valueNames: readonly string[], timeZone: string): Table | null {
  const items = listIn(value)?.filter(isMapping) ?? [];
  const sample = items.slice(0, 8).find((item) => keyAmong(item, START_KEYS) && keyAmong(item, valueNames));
  const [start, end, found] = [START_KEYS, END_KEYS, valueNames].map((names) => sample && keyAmong(sample, names));
  if (!sample || !start || !found) return null;
  return {
    valueName: found.name,
    length: items.length,
    column(names) {
      const key = keyAmong(sample, names)?.key;
      if (key === undefined) return [];
      const starts = instantsIn(
        items.map((item) => item[start.key]),
        timeZone,
      );
      const points = items.flatMap((item, index) => {
        const startMs = starts[index] ?? null;
        if (startMs === null) return [];
        const cell = item[key];
        const endMs = end ? instantIn(item[end.key], timeZone, startMs) : null;
        return [{ startMs, endMs, value: numberIn(isMapping(cell) ? cell.amount : cell) }];
      });
      return inOrder(points);
    },
  };
}

export function isTimeMap(value: unknown): value is Fields {
  return isMapping(value) && Object.keys(value).some(looksLikeTime);
}

/** `{"2026-12-25T10:00:00+01:00": 500}` */
export function pointsOfMap(map: Fields, timeZone: string): Point[] {
  const values = Object.values(map);
  const points = instantsIn(Object.keys(map), timeZone).flatMap((startMs, index) =>
    startMs === null ? [] : [{ startMs, endMs: null, value: numberIn(values[index]) }],
  );
  return inOrder(points);
}

/** Where rows overlap, the one that starts later wins, then the shorter, then the one that was given last. */
export function withoutOverlaps(rows: readonly Interval[]): Interval[] {
  const sorted = rows.toSorted((one, other) => one.startMs - other.startMs || other.endMs - one.endMs);
  const result: Interval[] = [];
  const open: Interval[] = [];
  let cursorMs = -Infinity;
  const paintUntil = (untilMs: number) => {
    for (let top = open.at(-1); top && cursorMs < untilMs; top = open.at(-1)) {
      const endMs = Math.min(top.endMs, untilMs);
      if (endMs > cursorMs) result.push({ startMs: cursorMs, endMs, value: top.value });
      if (top.endMs <= untilMs) open.pop();
      cursorMs = Math.max(cursorMs, endMs);
    }
    cursorMs = untilMs;
  };
  for (const row of sorted) {
    paintUntil(row.startMs);
    open.push(row);
  }
  paintUntil(Infinity);
  return result;
}
