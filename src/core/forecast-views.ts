import type { Conditions } from "./battery.ts";
import type { Forecast, ForecastSlot } from "./forecast/types.ts";

/** The expected conditions in the part of a slot from `fromMs` to `untilMs`. */
export function conditionsIn(slot: ForecastSlot, fromMs: number, untilMs: number): Conditions {
  const durationMs = Math.max(0, Math.min(slot.endMs, untilMs) - Math.max(slot.startMs, fromMs));
  const surplusWh = ((slot.solarWh - slot.loadWh) * durationMs) / (slot.endMs - slot.startMs);
  return { durationMs, surplusWh, importPrice: slot.importPrice, exportPrice: slot.exportPrice };
}

/** Drops the slots that have ended by `timeMs`. */
export function forecastFrom(forecast: Forecast, timeMs: number): Forecast {
  const ended = forecast.slots.filter(({ endMs }) => endMs <= timeMs).length;
  if (ended === 0) return forecast;
  return {
    ...forecast,
    slots: forecast.slots.slice(ended),
    futures: forecast.futures.map(({ weight, surplusWh }) => ({ weight, surplusWh: surplusWh.subarray(ended) })),
  };
}

/** The same forecast with another surplus in each slot, in the expected course and in every future. */
export function withSurplus(forecast: Forecast, change: (surplusWh: number, index: number) => number): Forecast {
  return {
    ...forecast,
    slots: forecast.slots.map((slot, index) => ({
      ...slot,
      loadWh: slot.solarWh - change(slot.solarWh - slot.loadWh, index),
    })),
    futures: forecast.futures.map((future) => ({ ...future, surplusWh: future.surplusWh.map(change) })),
  };
}
