import { sum } from "../numbers.ts";
import { amountsOf, at } from "./columns.ts";
import { countKnown } from "./history.ts";
import { loadFutures } from "./load.ts";
import { priceOutlook } from "./prices.ts";
import { solarFutures } from "./solar.ts";
import { isWeekend, REPLAYED_DAYS, type Timeline, timelineOf } from "./timeline.ts";
import type { Forecast, ForecastInputs } from "./types.ts";

export { HISTORY_DAYS } from "./timeline.ts";

const HALF_LIFE_DAYS = 14;
const SAME_WEEKDAY_WEIGHT = 1.5;
const OTHER_KIND_OF_DAY = 0.7;

/** Recent days weigh more, and so do days of the kind that is coming. */
function weightsOf(line: Timeline): number[] {
  const soon = line.now + line.perDay / 2;
  const weights = Array.from({ length: REPLAYED_DAYS }, (_, member) => {
    const daysAgo = member + 1;
    const kind = isWeekend(line, soon) === isWeekend(line, soon, daysAgo) ? 1 : OTHER_KIND_OF_DAY;
    return (daysAgo % 7 === 0 ? SAME_WEEKDAY_WEIGHT : kind) * 0.5 ** (daysAgo / HALF_LIFE_DAYS);
  });
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function meanOf(rows: readonly Float64Array[], weights: readonly number[], length: number): Float64Array {
  const mean = new Float64Array(length);
  rows.forEach((row, member) => {
    const weight = weights[member] ?? 0;
    for (let lead = 0; lead < length; lead++) mean[lead] = at(mean, lead) + weight * at(row, lead);
  });
  return mean;
}

/** `null` when there is no import price to go by: none is published, and none is known from the last two weeks. */
export function buildForecast(inputs: ForecastInputs): Forecast | null {
  const line = timelineOf(inputs);
  const { now, ahead, slotMs, perDay } = line;
  const importPrice = priceOutlook(inputs.importPrice, line);
  if (!importPrice) return null;
  const exportPrices = priceOutlook(inputs.exportPrice, line)?.values ?? new Float64Array(ahead);
  const measuredWh = amountsOf(inputs.loadWh, line, now);
  const weights = weightsOf(line);
  const loads = loadFutures(measuredWh, line, weights.length, inputs.defaultDailyLoadWh);
  const solar = solarFutures(inputs, line, measuredWh, weights);
  const loadWh = meanOf(loads, weights, ahead);
  const solarWh = meanOf(solar.rows, weights, ahead);
  return {
    timeZone: inputs.timeZone,
    slotMs,
    slots: importPrice.estimated.map((priceEstimated, lead) => ({
      startMs: line.startMs + (now + lead) * slotMs,
      endMs: line.startMs + (now + lead + 1) * slotMs,
      importPrice: at(importPrice.values, lead),
      exportPrice: at(exportPrices, lead),
      priceEstimated,
      loadWh: at(loadWh, lead),
      solarWh: at(solarWh, lead),
      solarEstimated: solar.estimated[lead] ?? true,
    })),
    futures: solar.rows.map((surplusWh, member) => {
      const load = loads[member] ?? loadWh;
      for (let lead = 0; lead < ahead; lead++) surplusWh[lead] = at(surplusWh, lead) - at(load, lead);
      return { weight: weights[member] ?? 0, surplusWh };
    }),
    loadHistoryDays: Math.ceil(countKnown(measuredWh) / perDay),
    solarRecordDays: solar.recordDays,
  };
}
