import { describe, expect, it } from "vitest";
import { step } from "../../src/core/battery.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { unit } from "../support/house.ts";

function hour({ mode = "self_consumption", powerW = 0, surplusWh = 0, storedWh = 5000, battery = {}, rules = {} }) {
  const site = { battery: unit("battery", 0, battery).battery, rules: { ...DEFAULT_RULES, ...rules } };
  return step(site, { durationMs: HOUR_MS, surplusWh, importPrice: 0.3, exportPrice: 0.1 }, storedWh, { mode, powerW });
}

describe("the battery model", () => {
  it.each([
    ["self_consumption", 0, 800, -800],
    ["hold", 0, 800, 0],
    ["grid_charge", 500, 800, 500],
    ["limit_charge", 500, 500, -800],
    ["export", 500, -500, -800],
  ])("in %s at %i W takes %i Wh of a surplus of 800, and %i Wh with 800 short", (mode, powerW, sunnyWh, darkWh) => {
    expect(hour({ mode, powerW, surplusWh: 800 }).batteryWh).toBe(sunnyWh);
    expect(hour({ mode, powerW, surplusWh: -800 }).batteryWh).toBe(darkWh);
  });

  it("loses energy both ways, and charges wear on what it delivers", () => {
    const battery = { chargeEfficiency: 0.9, dischargeEfficiency: 0.8, wearCostPerKwh: 0.02 };
    expect(hour({ mode: "grid_charge", powerW: 1000, battery })).toMatchObject({ storedWh: 5900, cost: 0.3 });
    expect(hour({ surplusWh: -1000, battery })).toMatchObject({ storedWh: 3750, cost: 0.02 });
  });

  it("earns nothing for sun above the feed-in limit", () => {
    const result = hour({ surplusWh: 3000, storedWh: 10_000, rules: { feedInLimitW: 1000 } });
    expect(result).toMatchObject({ gridWh: -1000, clippedWh: 2000, cost: -0.1 });
  });

  it("caps a grid charge at the import limit and the grid's ceiling, but not a charge from the sun", () => {
    const charge = { mode: "grid_charge", powerW: 5000 };
    expect(hour({ ...charge, surplusWh: -5000, rules: { importLimitW: 8000 } }).batteryWh).toBe(3000);
    expect(hour({ ...charge, rules: { gridChargeCeilingPercent: 60 } }).batteryWh).toBe(1000);
    expect(
      hour({ ...charge, surplusWh: 4000, rules: { gridChargeCeilingPercent: 60, importLimitW: 0 } }).batteryWh,
    ).toBe(4000);
  });

  it("stops discharging at the backup reserve", () => {
    expect(hour({ surplusWh: -3000, rules: { backupReservePercent: 40 } }).storedWh).toBe(4000);
  });

  it("leaves a level outside its bounds where it is, or moves it back in", () => {
    const battery = { minSocPercent: 10, maxSocPercent: 95 };
    expect(hour({ surplusWh: -500, storedWh: 300, battery }).storedWh).toBe(300);
    expect(hour({ surplusWh: 500, storedWh: 300, battery }).storedWh).toBe(800);
    expect(hour({ surplusWh: 500, storedWh: 10_000, battery }).storedWh).toBe(10_000);
    expect(hour({ surplusWh: -200, storedWh: 10_000, battery }).storedWh).toBe(9800);
  });
});
