import { at, isKnown } from "./columns.ts";
import type { Timeline } from "./timeline.ts";

/** Readings that ended longer ago than this say nothing about the present. */
const FRESH_HOURS = 2;
/** A fading mean stops where a slot weighs less than this. */
const LEAST_WEIGHT = 0.1;

export function countKnown(values: Float64Array): number {
  let count = 0;
  for (let index = 0; index < values.length; index++) if (isKnown(at(values, index))) count++;
  return count;
}

/** NaN where nothing is known. */
export function meanOfKnown(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) if (isKnown(at(values, index))) total += at(values, index);
  return total / countKnown(values);
}

/** The slots since the last known one. Statistics arrive up to an hour late. `null` when there is no fresh one. */
export function lagOf(values: Float64Array, line: Timeline): number | null {
  for (let lag = 0; lag * line.slotHours <= FRESH_HOURS; lag++) {
    if (isKnown(at(values, line.now - 1 - lag))) return lag;
  }
  return null;
}

/** The mean of the known values before `end`, the latest weighing most. NaN where there is none. */
export function fadingMean(values: Float64Array, end: number, line: Timeline, hours: number): number {
  const fade = fadePerSlot(line, hours);
  let total = 0;
  let weights = 0;
  for (let index = end - 1, weight = 1; index >= 0 && weight > LEAST_WEIGHT; index--, weight *= fade) {
    const value = at(values, index);
    if (!isKnown(value)) continue;
    total += weight * value;
    weights += weight;
  }
  return total / weights;
}

export function fadePerSlot(line: Timeline, hours: number): number {
  return Math.exp(-line.slotHours / hours);
}

/** The mean for each time of day, counted from index 0, and NaN where it was never known. */
export function dailyMeans(values: Float64Array, perDay: number): Float64Array {
  const means = new Float64Array(perDay);
  for (let time = 0; time < perDay; time++) {
    let total = 0;
    let count = 0;
    for (let index = time; index < values.length; index += perDay) {
      const value = at(values, index);
      if (!isKnown(value)) continue;
      total += value;
      count++;
    }
    means[time] = total / count;
  }
  return means;
}

/**
 * Whole days with no holes. A short history is repeated back in time, so that its days stay as different as they
 * were. Any other hole gets the `usual` value for its time of day.
 */
export function completed(values: Float64Array, usual: Float64Array): Float64Array {
  const { length } = values;
  const perDay = usual.length;
  let first = 0;
  while (first < length && !isKnown(at(values, first))) first++;
  const period = Math.max(1, Math.floor((length - first) / perDay)) * perDay;
  const whole = values.slice();
  for (let index = length - 1; index >= 0; index--) {
    if (isKnown(at(whole, index))) continue;
    whole[index] = index < first && index + period < length ? at(whole, index + period) : at(usual, index % perDay);
  }
  return whole;
}
