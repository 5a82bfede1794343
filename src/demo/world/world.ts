import { MINUTE_MS, slotStart } from "../../core/time.ts";
import { createHousehold } from "./household.ts";
import { createMarket } from "./market.ts";
import { type Moment, momentAt } from "./moment.ts";
import { createWeather } from "./weather.ts";

/** Nothing in the world changes within one of these. */
export const WORLD_STEP_MS = 5 * MINUTE_MS;
export const PRICE_SLOT_MS = 15 * MINUTE_MS;

/** All that happens to the home whatever its batteries do, as functions of time. */
export interface World {
  /** Without the car. */
  loadW(timeMs: number): number;
  carW(timeMs: number): number;
  solarW(timeMs: number): number;
  solarForecastW(timeMs: number): number;
  /** Per kWh, as billed. */
  importPrice(timeMs: number): number;
  exportPrice: number;
}

export function createWorld(seed: number, timeZone: string): World {
  const weather = createWeather(seed);
  const household = createHousehold(seed);
  const stepped = (valueAt: (moment: Moment) => number, stepMs: number) => (timeMs: number) =>
    valueAt(momentAt(slotStart(timeMs, stepMs), timeZone));
  return {
    loadW: stepped(household.loadW, WORLD_STEP_MS),
    carW: stepped(household.carW, WORLD_STEP_MS),
    solarW: stepped(weather.solarW, WORLD_STEP_MS),
    solarForecastW: stepped(weather.forecastW, WORLD_STEP_MS),
    importPrice: stepped(createMarket(seed, weather), PRICE_SLOT_MS),
    exportPrice: 0.08,
  };
}
