import { describe, expect, it } from "vitest";
import { sumOf } from "../../../src/core/numbers.ts";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { atHour } from "../../support/house.ts";
import { hoursIn, levelAt, planFor } from "../../support/plan-request.ts";

const QUARTER_MS = 15 * MINUTE_MS;
const LOSSY = { chargeEfficiency: 0.95, dischargeEfficiency: 0.95, wearCostPerKwh: 0.02 };
const between = (from, until, inside, outside) => (hour) => (hour % 24 >= from && hour % 24 < until ? inside : outside);
const cheapNight = between(2, 4, 0.1, 0.4);

describe("prices", () => {
  it("leaves the battery alone when the price is flat", () => {
    const plan = planFor({ socPercent: 50, battery: LOSSY, sun: between(10, 15, 3000, 0), slotMs: QUARTER_MS });
    expect(hoursIn(plan, "self_consumption")).toHaveLength(96);
  });

  it("charges in the cheap hours for the dear ones", () => {
    const plan = planFor({ price: cheapNight, battery: LOSSY });
    expect(hoursIn(plan, "grid_charge")).toEqual([2, 3]);
    expect(levelAt(plan, 4)).toBeCloseTo(95);
  });

  it("does not trade a difference that losses and wear would eat", () => {
    expect(hoursIn(planFor({ price: between(2, 4, 0.3, 0.34), battery: LOSSY }), "grid_charge")).toEqual([]);
  });

  it("trades only a difference above the owner's minimum", () => {
    const chargesWith = (minPriceDifferencePerKwh) =>
      hoursIn(planFor({ price: cheapNight, rules: { minPriceDifferencePerKwh } }), "grid_charge");
    expect(chargesWith(0.29)).toEqual([2, 3]);
    expect(chargesWith(0.31)).toEqual([]);
  });

  it("holds scarce energy for the peak, and says what it is worth and what using it now would cost", () => {
    const plan = planFor({ socPercent: 20, price: between(18, 22, 0.5, 0.3), modes: ["self_consumption", "hold"] });
    expect(plan.command.mode).toBe("hold");
    expect(plan.slots[0].storedValuePerKwh).toBeCloseTo(0.5);
    expect(plan.alternatives).toEqual([
      { command: { mode: "self_consumption", powerW: 0 }, extraCost: expect.closeTo(0.2) },
    ]);
  });

  it("fills up while it is paid to buy", () => {
    const plan = planFor({
      price: between(1, 3, -0.1, 0.2),
      exportPrice: between(1, 3, -0.2, 0.05),
      load: () => 100,
      battery: LOSSY,
    });
    expect(levelAt(plan, 3)).toBeCloseTo(95);
  });

  it("leaves room for a noon on which export costs money", () => {
    const plan = planFor({
      fromHour: 7,
      socPercent: 30,
      load: () => 500,
      sun: between(7, 16, 3500, 0),
      exportPrice: between(12, 14, -0.1, 0.08),
      battery: LOSSY,
    });
    const noon = plan.slots.filter(({ startMs }) => startMs >= atHour(12) && startMs < atHour(14));
    expect(noon.map(({ gridWh }) => gridWh)).toEqual([0, 0]);
  });

  it("buys cheaply and sells where export is dearer than import, but only if the owner allows it", () => {
    const tariff = { price: between(0, 5, 0.07, 0.28), exportPrice: () => 0.15, load: () => 200, battery: LOSSY };
    const selling = planFor({ ...tariff, rules: { allowExport: true } });
    const keeping = planFor(tariff);
    expect(levelAt(selling, 5)).toBeGreaterThan(90);
    expect(selling.expectedCost).toBeLessThan(keeping.expectedCost - 0.2);
    expect(hoursIn(keeping, "export")).toEqual([]);
  });

  it("sells spare energy late, so that the house cannot run flat before the cheap night", () => {
    const plan = planFor({
      fromHour: 17,
      slotMs: 30 * MINUTE_MS,
      socPercent: 100,
      price: between(0.5, 5.5, 0.07, 0.28),
      exportPrice: () => 0.15,
      loads: [() => 300, () => 500, () => 700],
      battery: LOSSY,
      rules: { allowExport: true },
    });
    const sales = hoursIn(plan, "export").filter((hour) => hour < 24.5);
    expect(sales.length).toBeGreaterThan(0);
    expect(Math.min(...sales)).toBeGreaterThanOrEqual(22.5);
    expect(levelAt(plan, 24.5)).toBeLessThan(10);
  });

  it("charges at .25 although .21 follows, when the cheaper slot is already at full power", () => {
    const plan = planFor({ hours: 6, price: (hour) => [0.25, 0.21][hour] ?? 0.5, load: between(2, 6, 2000, 0) });
    expect(plan.command).toEqual({ mode: "grid_charge", powerW: expect.closeTo(3000, -2.5) });
    expect(plan.slots[1].limit).toBe("charge_power");
    expect(plan.alternatives[0].extraCost).toBeCloseTo(3 * (0.5 - 0.25), 1);
  });

  it("buys for an evening that may be heavy, where the mean evening would need less", () => {
    const evening = { hours: 6, price: between(0, 2, 0.1, 0.5), battery: LOSSY };
    const unsure = planFor({ ...evening, loads: [between(2, 6, 200, 0), between(2, 6, 1800, 0)] });
    const sure = planFor({ ...evening, load: between(2, 6, 1000, 0) });
    expect(levelAt(sure, 2)).toBeLessThan(45);
    expect(levelAt(unsure, 2)).toBeGreaterThan(70);
  });
});

describe("the house's rules", () => {
  const brightDay = {
    fromHour: 6,
    socPercent: 20,
    load: () => 500,
    sun: (hour) => Math.max(0, 7000 - 1200 * Math.abs(hour - 12)),
    battery: LOSSY,
  };
  const clippedWh = (plan) => sumOf(plan.slots, (slot) => slot.clippedWh);

  it("keeps room for sun that the feed-in limit would clip, unless peak shaving is off", () => {
    const shaving = planFor({ ...brightDay, rules: { feedInLimitW: 4000 } });
    const plain = planFor({ ...brightDay, rules: { feedInLimitW: 4000, peakShaving: false } });
    expect(clippedWh(plain)).toBeGreaterThan(4000);
    expect(hoursIn(plain, "limit_charge")).toEqual([]);
    expect(clippedWh(shaving)).toBeLessThan(200);
  });

  it.each([true, false])("is not full before the set time, and is after it (peak shaving: %s)", (peakShaving) => {
    const plan = planFor({ ...brightDay, slotMs: QUARTER_MS, rules: { notFullBeforeMinute: 14 * 60, peakShaving } });
    expect(levelAt(plan, 14)).toBeLessThanOrEqual(90);
    expect(levelAt(plan, 16)).toBeCloseTo(100);
    expect(plan.slots.find(({ startMs }) => startMs === atHour(13)).limit).toBe("not_full_before");
  });

  it("spreads a charge over more hours under an import limit", () => {
    const plan = planFor({ price: (hour) => [0.15, 0.15, 0.1, 0.1][hour] ?? 0.4, rules: { importLimitW: 3500 } });
    expect(hoursIn(plan, "grid_charge")).toEqual([0, 1, 2, 3]);
    expect(plan.slots[2]).toMatchObject({ command: { powerW: 2500 }, gridWh: 3500, limit: "import_limit" });
  });

  it("charges from the grid only up to its ceiling", () => {
    const plan = planFor({ price: cheapNight, rules: { gridChargeCeilingPercent: 60 } });
    expect(levelAt(plan, 4)).toBeCloseTo(60);
    expect(plan.slots[3].limit).toBe("grid_charge_ceiling");
  });

  it("keeps the backup reserve", () => {
    const plan = planFor({ socPercent: 50, battery: LOSSY, rules: { backupReservePercent: 30 } });
    expect(plan.slots.at(-1)).toMatchObject({ socEndPercent: expect.closeTo(30), limit: "backup_reserve" });
  });

  it("restores a reserve that was used, in the cheapest hour before morning", () => {
    const plan = planFor({
      socPercent: 10,
      price: between(3, 4, 0.29, 0.3),
      battery: LOSSY,
      rules: { backupReservePercent: 30 },
    });
    expect(hoursIn(plan, "grid_charge")).toEqual([3]);
    expect(plan.slots[3].limit).toBe("backup_reserve");
    expect(levelAt(plan, 6)).toBeGreaterThanOrEqual(30);
    expect(levelAt(plan, 6)).toBeLessThan(32);
  });

  it("narrows only the first slot to the modes of the moment", () => {
    const plan = planFor({ socPercent: 80, battery: LOSSY, modesNow: ["hold", "grid_charge"] });
    expect(plan.slots.slice(0, 2).map(({ command }) => command.mode)).toEqual(["hold", "self_consumption"]);
  });

  it("plans from a level outside the bounds, and never goes further out", () => {
    const battery = { ...LOSSY, minSocPercent: 10, maxSocPercent: 95 };
    const low = planFor({ socPercent: 3, price: cheapNight, battery });
    expect([levelAt(low, 2), levelAt(low, 4), levelAt(low, 24)]).toEqual([3, expect.closeTo(95), expect.closeTo(10)]);
    const high = planFor({ socPercent: 100, sun: between(0, 2, 3000, 0), battery });
    expect(levelAt(high, 2)).toBe(100);
    expect(levelAt(high, 3)).toBeLessThan(95);
  });
});

describe("a charge goal", () => {
  const goal = { socPercent: 80, byMs: atHour(18) };
  const base = { socPercent: 20, load: () => 0, battery: LOSSY, goal };

  it("is met in the cheapest hours before it, which are marked as being for the goal", () => {
    const plan = planFor({ ...base, price: (hour) => ({ 5: 0.2, 9: 0.22, 20: 0.1 })[hour] ?? 0.3 });
    expect(hoursIn(plan, "grid_charge")).toEqual([5, 9]);
    expect(plan.slots.filter(({ forGoal }) => forGoal)).toEqual([plan.slots[5], plan.slots[9]]);
    expect(levelAt(plan, 18)).toBeGreaterThanOrEqual(80);
    expect(levelAt(plan, 18)).toBeLessThan(82);
  });

  it("is left to the sun where the sun will do it", () => {
    expect(hoursIn(planFor({ ...base, sun: between(10, 15, 2000, 0) }), "grid_charge")).toEqual([]);
  });

  it("is met by a time inside a slot", () => {
    const plan = planFor({ ...base, slotMs: QUARTER_MS, load: () => 700, goal: { socPercent: 80, byMs: atHour(7.6) } });
    expect(levelAt(plan, 7.5)).toBeGreaterThanOrEqual(80);
  });

  it("is chased at full power when it is out of reach, and the figures are still money", () => {
    const plan = planFor({ ...base, goal: { socPercent: 100, byMs: atHour(1) } });
    expect(plan.command).toEqual({ mode: "grid_charge", powerW: 5000 });
    expect(plan.slots[0].storedValuePerKwh).toBeLessThan(0.4);
    expect(plan.alternatives).toEqual([]);
  });
});
