import { localTime, startOfLocalDay } from "../../core/local-time.ts";
import type { Interval } from "../../core/series.ts";
import { DAY_MS, toWatts } from "../../core/time.ts";
import type { Payload, Reading } from "../sources/payload.ts";
import { withoutOverlaps } from "../sources/rows.ts";

/** The share of the peak up to which a period may be dawn or dusk. */
const TWILIGHT_SHARE = 1 / 3;

const powerOf = (row: Interval) => toWatts(row.value, row.endMs - row.startMs);

/** Providers leave out the dark hours. A gap in full daylight is no night, and stays unknown. */
function nightsAround(rows: readonly Interval[], { timeZone, writtenAtMs }: Payload): Interval[] {
  const peakW = rows.reduce((peak, row) => Math.max(peak, powerOf(row)), 0);
  const isDim = (row: Interval) => powerOf(row) <= peakW * TWILIGHT_SHARE;
  const dayOf = (timeMs: number) => localTime(timeMs, timeZone).day;
  const spans = rows.flatMap((row, index): [number, number][] => {
    if (!isDim(row)) return [];
    const [before, after] = [rows[index - 1], rows[index + 1]];
    const opensDay = !before || dayOf(before.endMs - 1) < dayOf(row.startMs);
    const closesDay = !after || dayOf(row.endMs - 1) < dayOf(after.startMs);
    const darkUntilNext = after && isDim(after) && row.value * after.value === 0 && after.startMs - row.endMs < DAY_MS;
    const untilMs = closesDay ? startOfLocalDay(row.endMs - 1, timeZone, 1) : darkUntilNext ? after.startMs : row.endMs;
    // A rolling forecast starts when it is written, which says nothing about the hours before.
    const darkSinceMs = Math.max(startOfLocalDay(row.startMs, timeZone), before ? 0 : writtenAtMs);
    return [
      [opensDay ? darkSinceMs : row.startMs, row.startMs],
      [row.endMs, untilMs],
    ];
  });
  return spans.flatMap(([startMs, endMs]) => (endMs > startMs ? [{ startMs, endMs, value: 0 }] : []));
}

export function withNights(reading: Reading, payload: Payload): Reading {
  const nights = nightsAround(reading.rows, payload);
  const filled = (rows: readonly Interval[] = []) => (rows.length > 0 ? withoutOverlaps([...rows, ...nights]) : []);
  return { ...reading, rows: filled(reading.rows), low: filled(reading.low), high: filled(reading.high) };
}
