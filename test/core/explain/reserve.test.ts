import { expect, test } from "vitest";
import { neededForDearerSlotsWh } from "../../../src/core/explain/reserve.ts";

const battery = { chargeEfficiency: 1, dischargeEfficiency: 0.8, wearCostPerKwh: 0 };

test("energy is reserved for dearer slots, less the sun before them, up to a slot cheap enough to refill", () => {
  const slots = [
    [0.3, 400, 0],
    [0.3, 0, 300],
    [0.5, 800, 0],
    [0.29, 800, 0],
    [0.4, 400, 0],
    [0.1, 400, 0],
    [0.9, 9000, 0],
  ].map(([importPrice, loadWh, solarWh]) => ({ importPrice, loadWh, solarWh }));
  expect(neededForDearerSlotsWh(slots, battery)).toBe(1200 / 0.8 - 300);
});
