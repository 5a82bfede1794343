import { describe, expect, it } from "vitest";
import { poolBattery, poolModes, poolRules } from "../../../src/core/fleet/pool.ts";
import { DEFAULT_RULES } from "../../../src/core/house.ts";
import { unit } from "../../support/house.ts";

describe("the pool", () => {
  it("holds the energy of its members", () => {
    const pool = poolBattery([unit("a", 20), unit("b", 80, { capacityWh: 5000 })]);
    expect(pool).toMatchObject({ socPercent: expect.closeTo(40), battery: { capacityWh: 15_000, maxChargeW: 10_000 } });
  });

  it("has no grid charge while a member cannot be kept from discharging", () => {
    expect(poolModes([unit("a", 50), unit("b", 50, {}, ["self_consumption"])])).toEqual(["self_consumption"]);
  });

  it("does not count on the room in a battery that the grid cannot charge", () => {
    const units = [unit("a", 50), unit("b", 20, {}, ["self_consumption", "hold"])];
    expect(poolModes(units)).toContain("grid_charge");
    expect(poolRules(units, DEFAULT_RULES).gridChargeCeilingPercent).toBe(60);
  });
});
