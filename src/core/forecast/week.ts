import { at, isKnown } from "./columns.ts";
import { isWeekendDay, type Timeline, wallSlot } from "./timeline.ts";

/** How a home's weekends differ from its working days, on the wall clock of the present. */
export interface Week {
  /** 1 for each slot of a Saturday or a Sunday, otherwise 0. It reaches a day past the horizon. */
  weekend: Float64Array;
  /** What a weekend uses more at each time of day, counted from index 0. */
  extraWh: Float64Array;
}

/** A difference counts only as far as it is above this many times what chance alone would give. */
const DOUBT = 1.5;

function weekendSlots(line: Timeline): Float64Array {
  const { now, ahead, perDay } = line;
  const firstSlot = wallSlot(line, now) - now;
  const weekend = new Float64Array(now + ahead + perDay);
  for (let day = Math.floor(firstSlot / perDay); day * perDay - firstSlot < weekend.length; day++) {
    const start = day * perDay - firstSlot;
    if (isWeekendDay(day)) weekend.fill(1, Math.max(0, start), start + perDay);
  }
  return weekend;
}

/** The mean load at one time of day on one kind of day, and the variance of that mean. NaN with under two days. */
function meanAt(loadWh: Float64Array, weekend: Float64Array, kind: number, time: number, perDay: number) {
  let count = 0;
  let total = 0;
  let squares = 0;
  for (let index = time; index < loadWh.length; index += perDay) {
    const value = at(loadWh, index);
    if (at(weekend, index) !== kind || !isKnown(value)) continue;
    count++;
    total += value;
    squares += value * value;
  }
  return { meanWh: total / count, variance: (squares - (total * total) / count) / (count * (count - 1)) };
}

export function weekOf(loadWh: Float64Array, line: Timeline): Week {
  const { perDay } = line;
  const weekend = weekendSlots(line);
  const extraWh = new Float64Array(perDay);
  let seen = 0;
  let byChance = 0;
  for (let time = 0; time < perDay; time++) {
    const free = meanAt(loadWh, weekend, 1, time, perDay);
    const working = meanAt(loadWh, weekend, 0, time, perDay);
    if (!Number.isFinite(free.variance + working.variance)) continue;
    extraWh[time] = free.meanWh - working.meanWh;
    seen += at(extraWh, time) ** 2;
    byChance += free.variance + working.variance;
  }
  const belief = seen > 0 ? Math.max(0, 1 - (DOUBT * byChance) / seen) : 0;
  return { weekend, extraWh: extraWh.map((differenceWh) => belief * differenceWh) };
}
