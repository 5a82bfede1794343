import { DEFAULT_RULES } from "../../src/core/house.ts";
import { MODES, SELF_CONSUMPTION } from "../../src/core/modes.ts";
import { makePlan } from "../../src/core/planner/plan.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { atHour, forecastOf, unit } from "./house.ts";

/** A request for one battery, that of `unit`, on the forecast that `forecastOf` makes of the same options. */
export function planRequest({
  fromHour = 0,
  hours,
  slotMs,
  price,
  exportPrice,
  load,
  loads,
  sun,
  battery = {},
  rules = {},
  ...rest
} = {}) {
  return {
    nowMs: Math.round(atHour(fromHour)),
    forecast: forecastOf({ fromHour, hours, slotMs, price, exportPrice, load, loads, sun }),
    battery: unit("battery", 0, battery).battery,
    rules: { ...DEFAULT_RULES, ...rules },
    socPercent: 0,
    modes: MODES,
    previous: SELF_CONSUMPTION,
    ...rest,
  };
}

export const planFor = (options) => makePlan(planRequest(options));

/** The hours at which the slots in this mode start. */
export function hoursIn(plan, mode) {
  return plan.slots
    .filter(({ command }) => command.mode === mode)
    .map(({ startMs }) => (startMs - atHour(0)) / HOUR_MS);
}

export function levelAt(plan, hour) {
  return plan.slots.find(({ endMs }) => endMs === atHour(hour)).socEndPercent;
}
