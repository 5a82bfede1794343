import { slotStart } from "./time.ts";

/** One row as a source gives it: any length, not yet on our slots. */
export interface Interval {
  startMs: number;
  endMs: number;
  value: number;
}

/** The one form in which core sees a quantity over time: equal slots in UTC, `null` where unknown. */
export interface Series {
  startMs: number;
  slotMs: number;
  values: readonly (number | null)[];
}

export function emptySeries(slotMs: number): Series {
  return { startMs: 0, slotMs, values: [] };
}

export function seriesEndMs(series: Series): number {
  return series.startMs + series.values.length * series.slotMs;
}

export function valueAt(series: Series, timeMs: number): number | null {
  const index = Math.floor((timeMs - series.startMs) / series.slotMs);
  // A negative index is looked up as a property's name, which is many times slower.
  return index >= 0 && index < series.values.length ? (series.values[index] ?? null) : null;
}

/** The end of the last known slot. */
export function knownUntilMs(series: Series): number | null {
  const last = series.values.findLastIndex((value) => value !== null);
  return last < 0 ? null : series.startMs + (last + 1) * series.slotMs;
}

/** A series over the slots that touch `fromMs` to `untilMs`. */
export function seriesOf(
  fromMs: number,
  untilMs: number,
  slotMs: number,
  valueFor: (slotStartMs: number) => number | null,
): Series {
  const startMs = slotStart(fromMs, slotMs);
  const length = Math.max(0, Math.ceil((untilMs - startMs) / slotMs));
  // A loop, because `Array.from` is several times slower, and each cycle builds weeks of slots.
  const values: (number | null)[] = [];
  for (let index = 0; index < length; index++) values.push(valueFor(startMs + index * slotMs));
  return { startMs, slotMs, values };
}

/**
 * Brings intervals that do not overlap onto slots. A `rate` (a price) is averaged over the time covered; an `amount`
 * (energy) is shared out by time. A slot that no interval touches is unknown.
 */
export function resample(intervals: readonly Interval[], slotMs: number, kind: "rate" | "amount"): Series {
  if (intervals.length === 0) return emptySeries(slotMs);
  const earliestMs = intervals.reduce((earliest, row) => Math.min(earliest, row.startMs), Infinity);
  const latestMs = intervals.reduce((latest, row) => Math.max(latest, row.endMs), -Infinity);
  const startMs = slotStart(earliestMs, slotMs);
  const totals = new Map<number, { total: number; coverage: number }>();
  for (const row of intervals) {
    for (let slotAtMs = slotStart(row.startMs, slotMs); slotAtMs < row.endMs; slotAtMs += slotMs) {
      const overlapMs = Math.min(row.endMs, slotAtMs + slotMs) - Math.max(row.startMs, slotAtMs);
      const slot = totals.get(slotAtMs) ?? { total: 0, coverage: 0 };
      slot.total += row.value * (overlapMs / (kind === "rate" ? slotMs : row.endMs - row.startMs));
      slot.coverage += overlapMs / slotMs;
      totals.set(slotAtMs, slot);
    }
  }
  return seriesOf(startMs, latestMs, slotMs, (slotAtMs) => {
    const slot = totals.get(slotAtMs);
    if (!slot) return null;
    return kind === "rate" ? slot.total / slot.coverage : slot.total;
  });
}
