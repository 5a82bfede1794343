import { describe, expect, it } from "vitest";
import { HOLD, SELF_CONSUMPTION } from "../../src/core/modes.ts";
import { priceChange } from "../../src/core/what-if.ts";
import { atHour, houseRequest, unit } from "../support/house.ts";

const override = (inverterId, command, hours) => ({ inverterId, command, untilMs: atHour(hours) });

describe("the price of a change", () => {
  const dearMorning = houseRequest({ units: [unit("a", 50)], price: (hour) => (hour < 2 ? 0.5 : 0.2) });

  it("is the price difference on the energy that an override moves", () => {
    const held = priceChange(dearMorning, { ...dearMorning, overrides: [override("a", HOLD, 2)] });
    expect(held.extraCost).toBeCloseTo(2 * (0.5 - 0.2));
  });

  it("is nothing for an override that does what the plan would", () => {
    const same = priceChange(dearMorning, { ...dearMorning, overrides: [override("a", SELF_CONSUMPTION, 1.5)] });
    expect(same.extraCost).toBeCloseTo(0);
  });

  it("is what must be bought dear to meet a goal", () => {
    const { extraCost } = priceChange(dearMorning, { ...dearMorning, goal: { socPercent: 80, byMs: atHour(2) } });
    // A charge for a goal is rounded up, here by at most 0.25 kWh.
    expect(extraCost).toBeGreaterThanOrEqual((3 + 2) * (0.5 - 0.2));
    expect(extraCost).toBeLessThan((3.25 + 2) * (0.5 - 0.2));
  });
});
