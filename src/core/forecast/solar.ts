import { clamp } from "../numbers.ts";
import { amountsOf, at, isKnown, rowsOf } from "./columns.ts";
import { completed, countKnown, dailyMeans, fadePerSlot, lagOf } from "./history.ts";
import { type SolarRecord, solarRecord, uncurtailed } from "./solar-record.ts";
import { replayedDaysAgo, type Timeline } from "./timeline.ts";
import type { ForecastInputs } from "./types.ts";

export interface SolarFutures {
  rows: Float64Array[];
  /** For each coming slot: the provider's forecast does not reach it. */
  estimated: boolean[];
  recordDays: number;
}

/** All that one future's sun is made from. Past and coming slots, by index. */
interface Sky extends SolarRecord {
  line: Timeline;
  forecastWh: Float64Array;
  lowWh: Float64Array;
  highWh: Float64Array;
  /** Measured, with no holes. */
  pastWh: Float64Array;
  /** What a future expects of a past slot, before it looks at how the day is going. */
  usualRatio: Float64Array;
  centres: Float64Array;
  capFactor: number;
}

/** How today is going is read from the last hours, and holds for the next few. */
const TODAY_HOURS = 1;
const TODAY_FADE_HOURS = 6;
/** Dim light says little: so many hours of `softWh` count as having gone as forecast. */
const TODAY_SOFT_HOURS = 3;
const MOST_TODAY_CHANGE = 4;
/** No future is brighter than this many times the best measured, once there are days enough to have seen a clear sky. */
const CLEAR_SKY_FACTOR = 1.05;
const CLEAR_SKY_DAYS = 14;
/** With neither a record nor the provider's own, p10 and p90 are taken to lie this far from the forecast. */
const DEFAULT_SPREAD = 0.4;
const GOLDEN_RATIO = 0.618034;

/** Where a future lies while its day has no record: -1 is p10, 1 is p90. Neighbouring days lie far apart. */
function positionOf(daysAgo: number): number {
  return 2.5 * (((0.5 + (daysAgo - 1) * GOLDEN_RATIO) % 1) - 0.5);
}

function sourceOf({ now, perDay }: Timeline, daysAgo: number, lead: number): number {
  return now + lead - replayedDaysAgo(daysAgo, Math.floor(lead / perDay)) * perDay;
}

/** For each coming slot, the mean position of the futures with no record. Counted from there, they add no bias. */
function centresOf(ratio: Float64Array, line: Timeline, weights: readonly number[]): Float64Array {
  const centres = new Float64Array(line.ahead);
  for (let lead = 0; lead < line.ahead; lead++) {
    let total = 0;
    let unrecorded = 0;
    for (let daysAgo = 1; daysAgo <= weights.length; daysAgo++) {
      if (isKnown(at(ratio, sourceOf(line, daysAgo, lead)))) continue;
      const weight = weights[daysAgo - 1] ?? 0;
      total += weight * positionOf(daysAgo);
      unrecorded += weight;
    }
    centres[lead] = total / unrecorded;
  }
  return centres;
}

function unrecordedWh({ forecastWh, lowWh, highWh }: Sky, index: number, position: number): number {
  const toldWh = at(forecastWh, index);
  const distanceWh = Math.abs(at(position < 0 ? lowWh : highWh, index) - toldWh);
  return toldWh + position * (isKnown(distanceWh) ? distanceWh : DEFAULT_SPREAD * toldWh);
}

/** Measured over forecast sun in the hours before `end`. It is 1 in the dark, and where either is unknown. */
function goingBefore(sky: Sky, end: number, recorded: boolean): number {
  const { line, ratio, signal, softWh, forecastWh, usualRatio } = sky;
  const fade = fadePerSlot(line, TODAY_HOURS);
  let realWh = (TODAY_SOFT_HOURS * softWh) / line.slotHours;
  let expectedWh = realWh;
  for (let index = end - 1, weight = 1; weight > 0.05; index--, weight *= fade) {
    if (!isKnown(at(ratio, index))) continue;
    realWh += weight * at(ratio, index) * at(signal, index);
    expectedWh +=
      weight * (recorded ? at(usualRatio, index % line.perDay) * at(signal, index) : at(forecastWh, index) + softWh);
  }
  return realWh / expectedWh;
}

function fillFuture(row: Float64Array, sky: Sky, daysAgo: number): void {
  const { line, signal, ratio, softWh, pastWh, bestWh, capFactor } = sky;
  const { now, perDay } = line;
  const lag = lagOf(ratio, line) ?? 0;
  const end = now - lag;
  const recorded = isKnown(at(ratio, end - 1 - daysAgo * perDay));
  const going = goingBefore(sky, end, recorded) / goingBefore(sky, end - daysAgo * perDay, recorded);
  const fade = fadePerSlot(line, TODAY_FADE_HOURS);
  let change = (clamp(going, 1 / MOST_TODAY_CHANGE, MOST_TODAY_CHANGE) - 1) * fade ** lag;
  for (let lead = 0; lead < row.length; lead++) {
    const index = now + lead;
    const source = sourceOf(line, daysAgo, lead);
    change *= fade;
    if (!isKnown(at(signal, index))) row[lead] = at(pastWh, source);
    else if (!isKnown(at(ratio, source))) {
      const position = positionOf(daysAgo) - at(sky.centres, lead);
      row[lead] = Math.max(0, unrecordedWh(sky, index, position) * (1 + change));
    } else {
      const solarWh = (at(signal, index) * at(ratio, source) - softWh) * (1 + change);
      row[lead] = Math.max(0, Math.min(solarWh, capFactor * (at(bestWh, lead % perDay) + softWh)));
    }
  }
}

/**
 * The sun of each future: the forecast, off by as much as it was on that future's day. Where the provider's forecast
 * runs out, it is that day's measured sun.
 */
export function solarFutures(
  inputs: ForecastInputs,
  line: Timeline,
  loadWh: Float64Array,
  weights: readonly number[],
): SolarFutures {
  const { now, ahead, perDay } = line;
  const measuredWh = amountsOf(inputs.solarWh, line, now);
  const providedWh = amountsOf(inputs.solarForecastWh, line, now + ahead);
  const usualWh = dailyMeans(measuredWh, perDay).map((meanWh) => meanWh || 0);
  const provided = countKnown(providedWh.subarray(now)) > 0;
  // With no forecast at all the usual day stands in for one, so that how today is going still counts.
  const forecastWh = provided ? providedWh : providedWh.map((_, index) => at(usualWh, index % perDay));
  const freeWh = uncurtailed(inputs, line, measuredWh, forecastWh, loadWh);
  const record = solarRecord(forecastWh, freeWh, line);
  const recordDays = Math.floor(countKnown(record.ratio) / perDay);
  const sky: Sky = {
    ...record,
    line,
    forecastWh,
    lowWh: amountsOf(inputs.solarLowWh, line, now + ahead),
    highWh: amountsOf(inputs.solarHighWh, line, now + ahead),
    pastWh: completed(measuredWh, usualWh),
    usualRatio: dailyMeans(record.ratio, perDay),
    centres: centresOf(record.ratio, line, weights),
    capFactor: recordDays >= CLEAR_SKY_DAYS ? CLEAR_SKY_FACTOR : Infinity,
  };
  const rows = rowsOf(weights.length, ahead);
  for (const [member, row] of rows.entries()) fillFuture(row, sky, member + 1);
  return {
    rows,
    estimated: Array.from(providedWh.subarray(now), (toldWh) => !isKnown(toldWh)),
    recordDays: provided ? recordDays : 0,
  };
}
