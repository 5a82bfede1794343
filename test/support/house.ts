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

/** A day in hours from midnight, known for certain. */
export function houseRequest({ units, price = (_hour) => 0.3, load = (_hour) => 1000, sun = (_hour) => 0, ...rest }) {
  const slots = Array.from({ length: 24 }, (_, hour) => ({
    startMs: atHour(hour),
    endMs: atHour(hour + 1),
    importPrice: price(hour),
    exportPrice: 0.05,
    priceEstimated: false,
    loadWh: load(hour),
    solarWh: sun(hour),
    solarEstimated: false,
  }));
  const future = {
    weight: 1,
    surplusWh: Float64Array.from(slots, (slot) => slot.solarWh - slot.loadWh),
  };
  return {
    nowMs: MIDNIGHT_MS,
    forecast: { timeZone: "UTC", slotMs: HOUR_MS, slots, futures: [future], loadHistoryDays: 28, solarRecordDays: 28 },
    rules: DEFAULT_RULES,
    units,
    overrides: [],
    goal: null,
    previous: SELF_CONSUMPTION,
    ...rest,
  };
}
