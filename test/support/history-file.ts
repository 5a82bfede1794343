import { HOUR_MS } from "../../src/core/time.ts";

export const HEADER = ["start", "load_wh", "pv_wh", "pv_forecast_wh", "import_price", "export_price"];

export const SETUP = {
  time_zone: "Europe/Berlin",
  currency: "EUR",
  allow_battery_export: false,
  battery: {
    capacity_wh: 5000,
    min_soc_percent: 10,
    max_soc_percent: 100,
    max_charge_w: 2500,
    max_discharge_w: 2500,
    charge_efficiency: 0.95,
    discharge_efficiency: 0.95,
    wear_cost_per_kwh: 0.02,
  },
};

/** Hourly slots with cheap nights and a little sun. */
export function historySlots(from = "2026-10-01T00:00:00Z", days = 30) {
  return Array.from({ length: days * 24 }, (_, index) => {
    const hour = index % 24;
    const solarWh = hour > 9 && hour < 14 ? 1250 : 0;
    return {
      startMs: Date.parse(from) + index * HOUR_MS,
      loadWh: hour === 18 ? 1234 : 400.5,
      solarWh,
      solarForecastWh: solarWh,
      importPrice: hour < 4 ? 0.125 : 0.4,
      exportPrice: hour === 12 ? -0.01 : 0.08,
    };
  });
}

export function historyCsv(
  slots,
  { delimiter = ",", time = (timeMs) => new Date(timeMs).toISOString(), number = String } = {},
) {
  const rows = slots.map(({ startMs, ...figures }) => [
    time(startMs),
    ...Object.values(figures).map((value) => number(value)),
  ]);
  return `${[HEADER, ...rows].map((cells) => cells.join(delimiter)).join("\n")}\n`;
}
