import type { Scenario } from "../../src/backtest/scenario.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";

/** From 0 to 1, the same for the same arguments. */
function noise(stream: number, index: number): number {
  const wave = Math.sin(stream * 78.233 + index * 12.9898) * 43_758.5453;
  return wave - Math.floor(wave);
}

function bump(hour: number, peakHour: number, widthHours: number): number {
  return Math.exp(-(((hour - peakHour) / widthHours) ** 2));
}

/** A made-up home with changing weather, a restless load and spot prices. Its last `scoredDays` are scored. */
export function generatedHome({
  days,
  slotMs,
  scoredDays = days - 28,
}: {
  days: number;
  slotMs: number;
  scoredDays?: number;
}): Scenario {
  const firstMs = Date.parse("2026-02-01T00:00:00Z");
  const hours = slotMs / HOUR_MS;
  const slots = Array.from({ length: (days * DAY_MS) / slotMs }, (_, index) => {
    const day = Math.floor((index * hours) / 24);
    const hour = (index * hours) % 24;
    const expectedSunW =
      4000 * Math.max(0, Math.sin((Math.PI * (hour - 6)) / 11)) * (hour < 17 ? 0.1 + noise(1, day) ** 2 : 0);
    const shape = 0.1 * bump(hour, 7, 2) + 0.18 * bump(hour, 18, 2.5) - 0.06 * bump(hour, 12, 3);
    const spot = 0.05 + shape * (0.5 + noise(2, day)) + 0.02 * noise(3, index);
    return {
      startMs: firstMs + index * slotMs,
      loadWh: (300 + 1200 * bump(hour, 19, 3)) * (0.5 + noise(4, index)) * hours,
      solarWh: expectedSunW * (0.6 + 0.6 * noise(5, day)) * (0.8 + 0.4 * noise(6, index)) * hours,
      solarForecastWh: expectedSunW * hours,
      importPrice: 0.15 + 1.2 * spot,
      exportPrice: spot,
    };
  });
  return {
    battery: {
      capacityWh: 10_000,
      minSocPercent: 10,
      maxSocPercent: 100,
      maxChargeW: 4000,
      maxDischargeW: 4000,
      chargeEfficiency: 0.95,
      dischargeEfficiency: 0.95,
      wearCostPerKwh: 0.02,
    },
    rules: { ...DEFAULT_RULES, allowExport: true },
    timeZone: "Europe/Berlin",
    slotMs,
    slots,
    firstScored: slots.length - (scoredDays * DAY_MS) / slotMs,
  };
}
