import { describe, expect, it } from "vitest";
import { planHouse } from "../../../src/core/fleet/plan-house.ts";
import { SELF_CONSUMPTION } from "../../../src/core/modes.ts";
import { excessAfter, surchargeFor } from "../../../src/core/planner/pace.ts";
import { DAY_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { atHour, unit } from "../../support/house.ts";
import { hoursIn, levelAt, planFor, planRequest } from "../../support/plan-request.ts";

function afterCommands(count, excessCommands = 0) {
  return count === 0 ? excessCommands : afterCommands(count - 1, excessAfter(excessCommands, 0, true));
}

const WORST = afterCommands(500);

describe("the price of a command", () => {
  it("rises only after a bunch of them", () => {
    expect([6, 36, 66].map((count) => surchargeFor(afterCommands(count)))).toEqual([0, 1, 15]);
  });

  it("is back to normal seventeen quiet days after any burst", () => {
    expect(surchargeFor(excessAfter(WORST, 17 * DAY_MS, false))).toBe(0);
  });

  it("does not rise when the clock is set back", () => {
    expect(excessAfter(0, -30 * DAY_MS, false)).toBe(0);
  });

  it("stays low in a busy week after a quiet year, but not for ever", () => {
    const saved = excessAfter(0, 365 * DAY_MS, false);
    expect(surchargeFor(afterCommands(100, saved))).toBe(0);
    expect(surchargeFor(afterCommands(300, saved))).toBeGreaterThan(1);
  });
});

describe("a plan after too many commands", () => {
  const QUARTERS = { slotMs: 15 * MINUTE_MS, socPercent: 0 };
  const dip = (hours) => (hour) => (hour < hours ? 0.27 : 0.3);

  it("passes over a short chance, and takes a long one that is as good in each slot", () => {
    const firstMode = (hours, excessCommands) =>
      planFor({ ...QUARTERS, battery: { maxChargeW: 2000, wearCostPerKwh: 0.02 }, price: dip(hours), excessCommands })
        .command.mode;
    expect(firstMode(0.25, 0)).toBe("grid_charge");
    expect(firstMode(0.25, 66)).toBe("self_consumption");
    expect(firstMode(4, 66)).toBe("grid_charge");
  });

  it("is as sparing for the whole house", () => {
    const request = planRequest({ ...QUARTERS, price: dip(0.25) });
    const house = { ...request, units: [unit("battery", 0)], overrides: [], goal: null };
    expect(planHouse(house).plan.command.mode).toBe("grid_charge");
    expect(planHouse({ ...house, excessCommands: WORST }).plan.command).toEqual(SELF_CONSUMPTION);
  });

  it("still meets a goal", () => {
    const plan = planFor({ ...QUARTERS, goal: { socPercent: 80, byMs: atHour(6) }, excessCommands: WORST });
    expect(levelAt(plan, 6)).toBeGreaterThanOrEqual(80);
  });

  it("still ends a charge when the price rises", () => {
    const previous = { mode: "grid_charge", powerW: 5000 };
    const price = (hour) => (hour < 4 ? 0.4 : 0.2);
    const plan = planFor({ ...QUARTERS, socPercent: 50, price, previous, excessCommands: WORST });
    expect(hoursIn(plan, "grid_charge").filter((hour) => hour < 4)).toEqual([]);
  });
});
