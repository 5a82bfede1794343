import { limitWh } from "../battery.ts";
import { clamp } from "../numbers.ts";
import { at, isKnown, laidOut } from "./columns.ts";
import { dailyMeans } from "./history.ts";
import type { Timeline } from "./timeline.ts";
import type { ForecastInputs } from "./types.ts";

/** How this roof's output has compared with its forecast. */
export interface SolarRecord {
  /** Added to both sides of every ratio, so that dawn and dusk give no wild ones. */
  softWh: number;
  /** The most measured at each time of day: about what a clear sky gives. */
  bestWh: Float64Array;
  /** The forecast, softened, and flattened as far as its ups and downs have proved to be noise. Past and coming. */
  signal: Float64Array;
  /** The softened measurement over `signal`, for past slots that can teach. */
  ratio: Float64Array;
}

const SOFT_SHARE = 0.005;
/** Output within this part of the forecast from a limit counts as pinned to it. */
const PINNED_SHARE = 0.03;
/** The forecast is taken at its word with the weight of so many hours that were off by a factor of e. */
const TRUST_PRIOR_HOURS = 5;

function bestByTimeOfDay(measuredWh: Float64Array, perDay: number): Float64Array {
  const bestWh = new Float64Array(perDay);
  for (let time = 0; time < perDay; time++) {
    for (let index = time; index < measuredWh.length; index += perDay) {
      if (at(measuredWh, index) > at(bestWh, time)) bestWh[time] = at(measuredWh, index);
    }
  }
  return bestWh;
}

/**
 * The measurements, less those in which the inverter may have curtailed: output below the forecast, and pinned to the
 * feed-in limit, or to the house's own need while export cost money.
 */
export function uncurtailed(
  inputs: ForecastInputs,
  line: Timeline,
  measuredWh: Float64Array,
  forecastWh: Float64Array,
  loadWh: Float64Array,
): Float64Array {
  const feedInWh = limitWh(inputs.feedInLimitW, line.slotMs);
  const exportPrice = laidOut(inputs.exportPrice, line, line.now);
  const freeWh = measuredWh.slice();
  for (let index = 0; index < line.now; index++) {
    const solarWh = at(measuredWh, index);
    if (!(solarWh > 0 && solarWh < at(forecastWh, index))) continue;
    const surplusWh = solarWh - (at(loadWh, index) || 0);
    const toleranceWh = PINNED_SHARE * at(forecastWh, index);
    const atLimit = Math.min(Math.abs(surplusWh - feedInWh), Math.abs(solarWh - feedInWh)) <= toleranceWh;
    const atZeroExport = at(exportPrice, index) < 0 && Math.abs(surplusWh) <= toleranceWh;
    if (atLimit || atZeroExport) freeWh[index] = Number.NaN;
  }
  return freeWh;
}

/** From 0 to 1: how much of a forecast's departure from its usual day has come true, on a log scale. */
function trustIn(forecastWh: Float64Array, measuredWh: Float64Array, line: Timeline, softWh: number): number {
  const told = new Float64Array(line.now).fill(Number.NaN);
  const real = told.slice();
  for (let index = 0; index < line.now; index++) {
    if (!(at(forecastWh, index) + at(measuredWh, index) > softWh)) continue;
    told[index] = Math.log(at(forecastWh, index) + softWh);
    real[index] = Math.log(at(measuredWh, index) + softWh);
  }
  const usualTold = dailyMeans(told, line.perDay);
  const usualReal = dailyMeans(real, line.perDay);
  let together = TRUST_PRIOR_HOURS / line.slotHours;
  let spread = together;
  for (let index = 0; index < line.now; index++) {
    if (!isKnown(at(told, index))) continue;
    const departure = at(told, index) - at(usualTold, index % line.perDay);
    together += departure * (at(real, index) - at(usualReal, index % line.perDay));
    spread += departure * departure;
  }
  return clamp(together / spread, 0, 1);
}

export function solarRecord(forecastWh: Float64Array, measuredWh: Float64Array, line: Timeline): SolarRecord {
  const bestWh = bestByTimeOfDay(measuredWh, line.perDay);
  const softWh = SOFT_SHARE * Math.max(...bestWh) + line.slotHours;
  const trust = trustIn(forecastWh, measuredWh, line, softWh);
  const atNight = softWh ** trust;
  const signal = forecastWh.slice();
  const ratio = measuredWh.slice();
  for (let index = 0; index < signal.length; index++) {
    const toldWh = at(forecastWh, index);
    if (isKnown(toldWh)) signal[index] = toldWh > 0 ? Math.exp(trust * Math.log(toldWh + softWh)) : atNight;
    if (index < line.now) ratio[index] = (at(measuredWh, index) + softWh) / at(signal, index);
  }
  return { softWh, bestWh, signal, ratio };
}
