import { isMapping } from "../../../core/plain-data.ts";
import type { Interval } from "../../../core/series.ts";
import { QUARTER_MS } from "../../sources/archive.ts";
import { isTimeMap, type Point, pointsOfMap } from "../../sources/rows.ts";
import { neighbours, periodsFromStarts, type SolarShape, stepOf } from "./periods.ts";

/** The finest first. */
const MAP_NAMES = ["wh_period_15m", "wh_period", "wh_hours"];

/** Forecast.Solar has keys at sunrise and sunset. All its others are on a quarter hour. */
function isSunTime(timeMs: number): boolean {
  return timeMs % QUARTER_MS !== 0;
}

/**
 * Forecast.Solar keyed each period by its end, and now keys it by its start. No energy can end at sunrise or start at
 * sunset, so a value on one of those keys tells which. Failing that, only the older form closes on a sunset.
 */
function isKeyedByEnd(points: readonly Point[]): boolean {
  if (stepOf(points) < QUARTER_MS) return false;
  const pairs = neighbours(points);
  const followed = new Set(pairs.map(([before]) => before));
  const preceded = new Set(pairs.map(([, after]) => after));
  const lit = points.filter((point) => isSunTime(point.startMs) && (point.value ?? 0) > 0);
  const atSunset = lit.filter((point) => preceded.has(point) && !followed.has(point)).length;
  const atSunrise = lit.filter((point) => followed.has(point) && !preceded.has(point)).length;
  return atSunset === atSunrise ? isSunTime(pairs.at(-1)?.[1].startMs ?? 0) : atSunset > atSunrise;
}

/** Where the key before it is missing, a period with energy in it lasts one step. */
function periodsFromEnds(points: readonly Point[]): Interval[] {
  const stepMs = stepOf(points);
  const starts = new Map(neighbours(points).map(([before, point]) => [point, before.startMs]));
  return points.flatMap((point) => {
    const { startMs: endMs, value } = point;
    if (value === null || (value === 0 && !starts.has(point))) return [];
    return [{ startMs: starts.get(point) ?? endMs - stepMs, endMs, value }];
  });
}

/** The action's `wh_period` lacks the last sunset, which its `watts` still has. */
function withSunsets(points: readonly Point[], watts: unknown, timeZone: string): Point[] {
  const known = new Set(points.map((point) => point.startMs));
  const sunsets = (isTimeMap(watts) ? pointsOfMap(watts, timeZone) : [])
    .filter(({ startMs }) => isSunTime(startMs) && !known.has(startMs))
    .map((point) => ({ ...point, value: null }));
  return [...points, ...sunsets].sort((one, other) => one.startMs - other.startMs);
}

/** A map from time to Wh: the Energy dashboard's forecast, Forecast.Solar's action, and Open-Meteo's attributes. */
export const energyMap: SolarShape = {
  name: "Wh by time",
  read({ fields, timeZone }) {
    const maps = MAP_NAMES.map((name) => fields[name]).filter(isMapping);
    if (maps.length === 0) return null;
    const points = pointsOfMap(maps.find((map) => Object.keys(map).length > 0) ?? {}, timeZone);
    if (isKeyedByEnd(points)) return { rows: periodsFromEnds(points) };
    return { rows: periodsFromStarts(withSunsets(points, fields.watts, timeZone)) };
  },
};
