import { atLocalTime, clockOfMinute, localTime, utcOffsetMs } from "../../core/local-time.ts";
import { sumOf } from "../../core/numbers.ts";
import { HOUR_MS, MINUTE_MS, toWattHours } from "../../core/time.ts";
import { PRICE_SLOT_MS, WORLD_STEP_MS, type World } from "../world/world.ts";

const AUCTION_MINUTE = 13 * 60;
const FORECAST_DAYS = 3;

export interface Publisher {
  world: World;
  timeZone: string;
  /** How far each publication reaches back. */
  historyDays: number;
}

function steps(fromMs: number, untilMs: number, stepMs: number): number[] {
  return Array.from({ length: Math.ceil((untilMs - fromMs) / stepMs) }, (_, index) => fromMs + index * stepMs);
}

/** "2026-12-25T13:00:00+01:00" */
function localIso(timeMs: number, timeZone: string): string {
  const offsetMs = utcOffsetMs(timeMs, timeZone);
  const offset = clockOfMinute(Math.abs(offsetMs) / MINUTE_MS);
  return `${new Date(timeMs + offsetMs).toISOString().slice(0, 19)}${offsetMs < 0 ? "-" : "+"}${offset}`;
}

/** The last local day that has prices. Tomorrow's come at 13:00. */
export function lastPricedDay(nowMs: number, timeZone: string): number {
  const { day, minuteOfDay } = localTime(nowMs, timeZone);
  return minuteOfDay < AUCTION_MINUTE ? day : day + 1;
}

/** In the shape of the EPEX Spot integration's `data` attribute. */
export function priceCurve({ world, timeZone, historyDays }: Publisher, lastDay: number) {
  const fromMs = atLocalTime(lastDay - 1 - historyDays, 0, timeZone);
  let end = localIso(fromMs, timeZone);
  return steps(fromMs, atLocalTime(lastDay + 1, 0, timeZone), PRICE_SLOT_MS).map((startMs) => {
    const start = end;
    end = localIso(startMs + PRICE_SLOT_MS, timeZone);
    return { start_time: start, end_time: end, price_per_kwh: world.importPrice(startMs) };
  });
}

/** The `wh_hours` of `energy/solar_forecast`: keyed by each hour's start, and with its past, as Solcast's is. */
export function solarForecast({ world, timeZone, historyDays }: Publisher, today: number): Record<string, number> {
  const stepWh = (timeMs: number) => toWattHours(world.solarForecastW(timeMs), WORLD_STEP_MS);
  const hourWh = (startMs: number) => Math.round(sumOf(steps(startMs, startMs + HOUR_MS, WORLD_STEP_MS), stepWh));
  const fromMs = atLocalTime(today - historyDays, 0, timeZone);
  const hours = steps(fromMs, atLocalTime(today + FORECAST_DAYS, 0, timeZone), HOUR_MS);
  return Object.fromEntries(hours.map((startMs) => [localIso(startMs, timeZone), hourWh(startMs)]));
}
