import type { Series } from "../series.ts";
import type { Timeline } from "./timeline.ts";

/** Only for an index inside the array: one read outside would slow every later one. */
export function at(values: Float64Array, index: number): number {
  return values[index] ?? Number.NaN;
}

export function isKnown(value: number): boolean {
  return !Number.isNaN(value);
}

/** `count` rows of `length` on one buffer: allocating them one by one would take longer than filling them. */
export function rowsOf(count: number, length: number): Float64Array[] {
  const buffer = new ArrayBuffer(count * length * Float64Array.BYTES_PER_ELEMENT);
  return Array.from(
    { length: count },
    (_, row) => new Float64Array(buffer, row * length * Float64Array.BYTES_PER_ELEMENT, length),
  );
}

/** A series on the timeline's first `length` slots. Unknown is NaN here, so that the arrays stay flat and quick. */
export function laidOut(series: Series | null, line: Timeline, length: number): Float64Array {
  const values = new Float64Array(length).fill(Number.NaN);
  if (!series) return values;
  const offset = Math.floor((line.startMs - series.startMs) / line.slotMs);
  const end = Math.min(length, series.values.length - offset);
  for (let index = Math.max(0, -offset); index < end; index++) {
    const value = series.values[index + offset];
    if (typeof value === "number" && Number.isFinite(value)) values[index] = value;
  }
  return values;
}

/** Like `laidOut`, for an energy that cannot be negative: an inverter's own use at night is not sun. */
export function amountsOf(series: Series | null, line: Timeline, length: number): Float64Array {
  const values = laidOut(series, line, length);
  for (let index = 0; series && index < length; index++) if (at(values, index) < 0) values[index] = 0;
  return values;
}
