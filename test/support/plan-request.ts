import { DEFAULT_RULES } from "../../src/core/house.ts";
import { MODES, SELF_CONSUMPTION } from "../../src/core/modes.ts";
import { makePlan } from "../../src/core/planner/plan.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { atHour, unit } from "./house.ts";

const flat = (value) => (_hour) => value;

/**
 * A request whose quantities are functions of the hour, with powers in W. `loads` gives one future for each entry.
 * The battery is that of `unit`.
 */
export function planRequest({
  fromHour = 0,
  hours = 24,
  slotMs = HOUR_MS,
  price = flat(0.3),
  exportPrice = flat(0.05),
  load = flat(1000),
  loads = [load],
  sun = flat(0),
  battery = {},
  rules = {},
  ...rest
} = {}) {
  const slotHours = slotMs / HOUR_MS;
  const firstHour = Math.floor(fromHour / slotHours + 1e-9) * slotHours;
  const starts = Array.from({ length: Math.round(hours / slotHours) }, (_, index) => firstHour + index * slotHours);
  const slots = starts.map((hour) => ({
    startMs: atHour(hour),
    endMs: atHour(hour + slotHours),
    importPrice: price(hour),
    exportPrice: exportPrice(hour),
    priceEstimated: false,
    loadWh: (loads.reduce((total, one) => total + one(hour), 0) / loads.length) * slotHours,
    solarWh: sun(hour) * slotHours,
    solarEstimated: false,
  }));
  const futures = loads.map((one) => ({
    weight: 1 / loads.length,
    surplusWh: Float64Array.from(starts, (hour) => (sun(hour) - one(hour)) * slotHours),
  }));
  return {
    nowMs: Math.round(atHour(fromHour)),
    forecast: { timeZone: "UTC", slotMs, slots, futures, loadHistoryDays: 28, solarRecordDays: 28 },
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
