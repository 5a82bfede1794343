import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestWindow, windowAt } from "../../src/core/best-window.ts";
import { planHouse } from "../../src/core/fleet/plan-house.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { inTurns } from "../../src/runtime/in-turns.ts";
import { atHour, houseRequest, unit } from "../support/house.ts";

const washing = { durationMs: 2 * HOUR_MS, energyWh: 2000 };
const noBattery = [unit("a", 0, { maxChargeW: 0, maxDischargeW: 0 })];
const cheapAtThree = (hour) => (hour === 3 || hour === 4 ? 0.1 : 0.3);
const search = (house, load = washing, byHour = 24) => inTurns(bestWindow(houseRequest(house), load, atHour(byHour)));

describe("the best window", () => {
  it("is the cheapest hours where there is neither sun nor battery", async () => {
    const { best, now } = await search({ units: noBattery, price: cheapAtThree });
    expect(best).toMatchObject({ startMs: atHour(3), cost: expect.closeTo(0.2), gridWh: 2000, solarWh: 0 });
    expect(now.cost).toBeCloseTo(0.6);
  });

  it("is in the sun where that would otherwise be sold for less", async () => {
    const { best } = await search({
      units: noBattery,
      price: cheapAtThree,
      sun: (hour) => (hour === 12 || hour === 13 ? 3000 : 0),
    });
    expect(best).toMatchObject({ startMs: atHour(12), cost: expect.closeTo(0.1), solarWh: 2000, gridWh: 0 });
  });

  it("is now where the battery has energy that the sun will replace", async () => {
    const { best, now } = await search({
      units: [unit("a", 90)],
      load: () => 200,
      sun: (hour) => (hour > 9 && hour < 15 ? 4000 : 0),
    });
    expect(best).toBe(now);
    expect(best).toMatchObject({ cost: expect.closeTo(0.1), solarWh: 0, gridWh: 0 });
  });

  it("passes over cheap hours in which the load would break the import limit", async () => {
    const rules = { ...DEFAULT_RULES, importLimitW: 3500 };
    const house = { units: noBattery, rules, price: cheapAtThree, load: (hour) => (hour < 6 ? 3000 : 500) };
    const { best, now } = await search(house);
    expect(best).toMatchObject({ overLimitWh: 0, cost: expect.closeTo(0.6) });
    expect(now.overLimitWh).toBe(1000);
    expect((await search(house, washing, 6)).best).toMatchObject({ startMs: atHour(3), overLimitWh: 1000 });
  });

  it("ends by the deadline", async () => {
    const { best } = await search({ units: noBattery, price: cheapAtThree }, washing, 4);
    expect(best).toMatchObject({ startMs: atHour(2), cost: expect.closeTo(0.4) });
  });

  it("counts all of a load that starts inside a slot", async () => {
    const { now } = await search({ units: noBattery, nowMs: atHour(0.75) });
    expect(now).toMatchObject({ cost: expect.closeTo(0.6), gridWh: expect.closeTo(2000) });
  });

  it("costs at most 2 cents a kWh more than the best of all starts", async () => {
    const anyCase = fc.record({
      prices: fc.array(fc.integer({ min: 10, max: 50 }), { minLength: 24, maxLength: 24 }),
      level: fc.integer({ min: 0, max: 100 }),
      sunWh: fc.integer({ min: 0, max: 5000 }),
      hours: fc.integer({ min: 1, max: 5 }),
      powerW: fc.integer({ min: 300, max: 11_000 }),
    });
    const check = async ({ prices, level, sunWh, hours, powerW }) => {
      const house = {
        units: [unit("a", level)],
        price: (hour) => prices[hour] / 100,
        sun: (hour) => (hour > 9 && hour < 15 ? sunWh : 0),
      };
      const load = { durationMs: hours * HOUR_MS, energyWh: hours * powerW };
      const request = houseRequest(house);
      const { plan } = planHouse(request);
      const all = Array.from({ length: 25 - hours }, (_, hour) => windowAt(request, plan, load, atHour(hour)).cost);
      expect((await search(house, load)).best.cost - Math.min(...all)).toBeLessThanOrEqual(
        (0.02 * load.energyWh) / 1000,
      );
    };
    await fc.assert(fc.asyncProperty(anyCase, check), { seed: 11, numRuns: 40 });
  });
});
