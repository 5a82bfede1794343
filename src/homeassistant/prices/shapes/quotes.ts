import type { Interval } from "../../../core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../core/time.ts";
import type { Reading, Shape } from "../../sources/payload.ts";
import type { Point } from "../../sources/rows.ts";

/** Prices as quoted. */
export interface Quotes extends Pick<Reading, "rows" | "undated" | "skipped"> {
  /** Brings them to major currency units per kWh, where the keys themselves say how. */
  divisor?: number;
  /** The keys suggest major units per kWh. A unit on the entity still wins. */
  perKwh?: boolean;
}

export type PriceShape = Shape<Quotes>;

const LONGEST_ROW_MS = 400 * DAY_MS;

/** Amber starts a second late, and some templates end a second early. */
function toMinute(timeMs: number): number {
  return Math.round(timeMs / MINUTE_MS) * MINUTE_MS;
}

/**
 * How long each start lasts. A distance that stands out from those around it is a gap, which the price before it must
 * not fill. The last row is as long as the one before it.
 */
function lengthsByStart(starts: readonly number[]): Map<number, number> {
  const distances = starts.slice(1).map((startMs, index) => startMs - (starts[index] ?? 0));
  // A list of the times at which a tariff changes has no rhythm to go by.
  const changesOnly = distances.every((distanceMs) => distanceMs > HOUR_MS);
  const lengths = distances.map((distanceMs, index) => {
    const [before, after] = [distances[index - 1] ?? Infinity, distances[index + 1] ?? Infinity];
    if (changesOnly || (distanceMs <= HOUR_MS && (distanceMs === before || distanceMs === after))) return distanceMs;
    return Math.min(distanceMs, HOUR_MS, before, after);
  });
  const aloneMs = (starts[0] ?? 0) % HOUR_MS === 0 ? HOUR_MS : 15 * MINUTE_MS;
  return new Map(starts.map((startMs, index) => [startMs, lengths[index] ?? lengths.at(-1) ?? aloneMs]));
}

/** Gives points, which are in order of time, their ends, and leaves out those with no price. */
export function pricedRows(points: readonly Point[]): Interval[] {
  const lengths = lengthsByStart([...new Set(points.map((point) => toMinute(point.startMs)))]);
  return points.flatMap((point) => {
    const { value } = point;
    const startMs = toMinute(point.startMs);
    const statedMs = point.endMs === null ? 0 : toMinute(point.endMs) - startMs;
    const lengthMs = statedMs > 0 && statedMs <= LONGEST_ROW_MS ? statedMs : (lengths.get(startMs) ?? 0);
    return value === null || lengthMs > LONGEST_ROW_MS ? [] : [{ startMs, endMs: startMs + lengthMs, value }];
  });
}
