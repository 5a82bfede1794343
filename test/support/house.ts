import { DEFAULT_RULES } from "../../src/core/house.ts";
import { MODES, SELF_CONSUMPTION } from "../../src/core/modes.ts";
import { HOUR_MS } from "../../src/core/time.ts";

export const MIDNIGHT_MS = Date.parse("2026-03-10T00:00:00Z");

export const atHour = (hour) => MIDNIGHT_MS + hour * HOUR_MS;

/** 10 kWh and 5 kW, without losses or wear, so that a test can do its sums by hand. */
export function unit(id, socPercent, battery = {}, modes = MODES) {
  const lossless = { chargeEfficiency: 1, dischargeEfficiency: 1, wearCostPerKwh: 0 };
  const size = { capacityWh: 10_000, minSocPercent: 0, maxSocPercent: 100, maxChargeW: 5000, maxDischargeW: 5000 };
  return { id, socPercent, modes, battery: { ...size, ...lossless, ...battery } };
}

const flat = (value) => (_hour) => value;

/** Each quantity is a function of the hour, with powers in W. `loads` gives one future for each entry. */
export function forecastOf({
  fromHour = 0,
  hours = 24,
  slotMs = HOUR_MS,
  price = flat(0.3),
  exportPrice = flat(0.05),
  load = flat(1000),
  loads = [load],
  sun = flat(0),
}) {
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
  return { timeZone: "UTC", slotMs, slots, futures, loadHistoryDays: 28, solarRecordDays: 28 };
}

/** A day in hours from midnight, known for certain. */
export function houseRequest({ units, price, load, sun, ...rest }) {
  return {
    nowMs: MIDNIGHT_MS,
    forecast: forecastOf({ price, load, sun }),
    rules: DEFAULT_RULES,
    units,
    overrides: [],
    goal: null,
    previous: SELF_CONSUMPTION,
    ...rest,
  };
}
