import { round } from "../../core/numbers.ts";
import type { Interval } from "../../core/series.ts";
import { toWatts } from "../../core/time.ts";
import { firstShape, type Payload, type Reading } from "../sources/payload.ts";
import { withoutOverlaps } from "../sources/rows.ts";
import { energyMap } from "./shapes/energy-map.ts";
import { estimateRows } from "./shapes/estimate-rows.ts";
import { powerMap } from "./shapes/power-map.ts";

const SHAPES = [energyMap, estimateRows, powerMap];

/** No home's roof gives more. */
const MOST_W = 10_000_000;

/** Overlaps are resolved as power, so that a row which is cut short loses its share of the energy. */
function cleaned(rows: readonly Interval[] = []): Interval[] {
  const asPower = rows.map((row) => ({ ...row, value: toWatts(Math.max(0, row.value), row.endMs - row.startMs) }));
  return withoutOverlaps(asPower.filter((row) => row.value <= MOST_W)).map((row) => ({
    ...row,
    value: round(row.value / toWatts(1, row.endMs - row.startMs), 6),
  }));
}

/** In Wh for each row. `null` if the payload holds no solar forecast. */
export function readSolar(payload: Payload): Reading | null {
  const found = firstShape(SHAPES, payload);
  return found && { ...found, rows: cleaned(found.rows), low: cleaned(found.low), high: cleaned(found.high) };
}
