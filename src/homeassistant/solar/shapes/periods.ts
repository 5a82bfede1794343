import type { Interval } from "../../../core/series.ts";
import { HOUR_MS, MINUTE_MS } from "../../../core/time.ts";
import type { Reading, Shape } from "../../sources/payload.ts";
import type { Point } from "../../sources/rows.ts";

/** Its rows are in Wh. */
export type SolarShape = Shape<Omit<Reading, "shape">>;

function isOffGrid(timeMs: number): boolean {
  return timeMs % (5 * MINUTE_MS) !== 0;
}

/** The commonest distance between neighbours that are on the grid. */
export function stepOf(points: readonly Point[], otherwiseMs = HOUR_MS): number {
  const counts = new Map<number, number>();
  for (const [index, { startMs }] of points.entries()) {
    const distanceMs = (points[index + 1]?.startMs ?? Infinity) - startMs;
    const regular = distanceMs > 0 && distanceMs <= HOUR_MS && !isOffGrid(startMs) && !isOffGrid(distanceMs);
    if (regular) counts.set(distanceMs, (counts.get(distanceMs) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1] || one[0] - other[0])[0]?.[0] ?? otherwiseMs;
}

/** Nights are left out, so a period runs to the next key or for one step, whichever is less. */
export function periodsFromStarts(points: readonly Point[], stepMs = stepOf(points)): Interval[] {
  return points.flatMap(({ startMs, endMs: statedMs, value }, index) => {
    const stated = statedMs !== null && statedMs > startMs && statedMs - startMs <= 24 * HOUR_MS;
    const nextMs = points[index + 1]?.startMs ?? Infinity;
    const reachMs = nextMs - startMs <= HOUR_MS && (isOffGrid(startMs) || isOffGrid(nextMs)) ? HOUR_MS : stepMs;
    const endMs = stated ? statedMs : Math.min(nextMs, startMs + reachMs);
    return value === null || endMs <= startMs ? [] : [{ startMs, endMs, value }];
  });
}

/** Each point with the one before it, where no night lies between them. */
export function neighbours(points: readonly Point[]): [Point, Point][] {
  return points.flatMap((point, index) => {
    const before = points[index - 1];
    const distanceMs = point.startMs - (before?.startMs ?? -Infinity);
    return before && distanceMs > 0 && distanceMs <= HOUR_MS ? [[before, point] satisfies [Point, Point]] : [];
  });
}
