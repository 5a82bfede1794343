import { clamp } from "../numbers.ts";
import type { Curve } from "./curve.ts";

const CELLS = 128;
const NODES = CELLS + 1;

/** The futures' mean worth of stored energy at the end of each stage. Exact at evenly spaced levels, straight between. */
export interface Worth {
  /** The level of the first node, counted from 0 %. */
  bottomWh: number;
  cellWh: number;
  /** For each stage, the worth at each node over that at the first. */
  table: Float64Array;
  /** Sums of money closer than this are equal. */
  tolerance: number;
}

export function emptyWorth(stages: number, bottomWh: number, spanWh: number, tolerance: number): Worth {
  return { bottomWh, cellWh: spanWh / CELLS, table: new Float64Array(stages * NODES), tolerance };
}

/** Adds one future to a stage, as the changes of slope at each node. `finishStage` turns those into worth. */
export function addCurve({ table, cellWh }: Worth, stage: number, curve: Curve, weight: number): void {
  const { valuesPerKwh, topsWh, count } = curve;
  const row = stage * NODES;
  const cellsPerWh = 1 / cellWh;
  let value = valuesPerKwh[0] ?? 0;
  table[row] = (table[row] ?? 0) + weight * value;
  for (let piece = 1; piece < count; piece++) {
    const next = valuesPerKwh[piece] ?? 0;
    const change = weight * (next - value);
    const position = (topsWh[piece - 1] ?? 0) * cellsPerWh;
    const cell = position | 0;
    const late = change * (position - cell);
    table[row + cell] = (table[row + cell] ?? 0) + change - late;
    table[row + cell + 1] = (table[row + cell + 1] ?? 0) + late;
    value = next;
  }
}

export function finishStage({ table, cellWh }: Worth, stage: number): void {
  const cellKwh = cellWh / 1000;
  let slope = 0;
  let total = 0;
  for (let node = stage * NODES; node < (stage + 1) * NODES; node++) {
    slope += table[node] ?? 0;
    table[node] = total;
    total += slope * cellKwh;
  }
}

export function worthAt({ table, cellWh, bottomWh }: Worth, stage: number, storedWh: number): number {
  const position = clamp((storedWh - bottomWh) / cellWh, 0, CELLS);
  const cell = Math.min(Math.floor(position), CELLS - 1);
  const below = table[stage * NODES + cell] ?? 0;
  return below + ((table[stage * NODES + cell + 1] ?? 0) - below) * (position - cell);
}

/** What the next kWh above `storedWh` is worth, or the last one in a full battery. */
export function valuePerKwhAt(worth: Worth, stage: number, storedWh: number): number {
  const fromWh = Math.min(storedWh, worth.bottomWh + (CELLS - 1) * worth.cellWh);
  return ((worthAt(worth, stage, fromWh + worth.cellWh) - worthAt(worth, stage, fromWh)) * 1000) / worth.cellWh;
}

/**
 * The level between `fromWh` and `toWh` at which the stage best ends, if energy can be traded at this price. Of equal
 * levels it is the nearest to `fromWh`, which may be either end: a trade that can wait, waits.
 */
export function bestLevelWh(worth: Worth, stage: number, pricePerKwh: number, fromWh: number, toWh: number): number {
  const { table, cellWh, bottomWh, tolerance } = worth;
  const pricePerWh = pricePerKwh / 1000;
  const first = (fromWh - bottomWh) / cellWh;
  const direction = toWh > fromWh ? 1 : -1;
  let node = direction > 0 ? Math.ceil(first) : Math.floor(first);
  let bestWh = fromWh;
  let toBeat = worthAt(worth, stage, fromWh) - pricePerWh * fromWh + tolerance;
  for (let left = ((toWh - bottomWh) / cellWh - node) * direction; left > 0; left--, node += direction) {
    const levelWh = bottomWh + node * cellWh;
    const gain = (table[stage * NODES + node] ?? 0) - pricePerWh * levelWh;
    if (gain > toBeat) {
      toBeat = gain + tolerance;
      bestWh = levelWh;
    }
  }
  return worthAt(worth, stage, toWh) - pricePerWh * toWh > toBeat ? toWh : bestWh;
}
