import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { crossCharge } from "../../../src/core/fleet/cross-charging.ts";
import { planHouse } from "../../../src/core/fleet/plan-house.ts";
import { splitCommand } from "../../../src/core/fleet/split.ts";
import { DEFAULT_RULES } from "../../../src/core/house.ts";
import { HOLD, MODES, SELF_CONSUMPTION, takesPower } from "../../../src/core/modes.ts";
import { HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { atHour, houseRequest, unit } from "../../support/house.ts";

const charge = (powerW) => ({ mode: "grid_charge", powerW });
const override = (inverterId, command, hours) => ({ inverterId, command, untilMs: atHour(hours) });
const cheapNight = (hour) => (hour < 2 ? 0.1 : 0.4);

describe("the plan for the house", () => {
  it("holds the free battery while an overridden one charges from the grid", () => {
    const units = [unit("a", 10), unit("b", 90)];
    const { plan } = planHouse(houseRequest({ units, overrides: [override("a", charge(2000), 2)] }));
    expect(plan.command).toEqual(HOLD);
    expect(plan.slots[0]).toMatchObject({ batteryWh: 2000, gridWh: 3000, socStartPercent: 50, socEndPercent: 60 });
  });

  it("does not charge from the grid while an overridden battery would feed that charge", () => {
    const request = houseRequest({ units: [unit("a", 20), unit("b", 0)], price: cheapNight });
    expect(
      planHouse(request)
        .plan.slots.slice(0, 2)
        .map(({ command }) => command.mode),
    ).toContain("grid_charge");
    const { plan } = planHouse({ ...request, overrides: [override("a", SELF_CONSUMPTION, 2)] });
    expect(plan.slots.slice(0, 2).map(({ command }) => command.mode)).not.toContain("grid_charge");
  });

  it("follows the override of the only inverter into the middle of a slot, and then plans again", () => {
    const { plan } = planHouse(
      houseRequest({
        units: [unit("a", 0)],
        price: (hour) => 0.3 - hour / 100,
        overrides: [override("a", charge(4000), 1.5)],
      }),
    );
    expect(plan.command).toEqual(charge(4000));
    expect(plan.slots.slice(0, 3).map(({ batteryWh }) => Math.round(batteryWh))).toEqual([4000, 1500, -1000]);
  });

  it("takes no notice of an override that has ended or names no inverter", () => {
    const request = houseRequest({ units: [unit("a", 0)], price: cheapNight });
    const overrides = [override("a", HOLD, 0), override("gone", HOLD, 5)];
    expect(planHouse({ ...request, overrides })).toEqual(planHouse(request));
  });

  it("balances energy, joins its slots and charges no battery from another, under any override", () => {
    const anyCommand = fc.constantFrom(...MODES).map((mode) => ({ mode, powerW: takesPower(mode) ? 2500 : 0 }));
    const anyCase = fc.record({
      levels: fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 3 }),
      prices: fc.array(fc.integer({ min: -10, max: 60 }), { minLength: 24, maxLength: 24 }),
      command: anyCommand,
      minutes: fc.integer({ min: 1, max: 1440 }),
      lateMinutes: fc.integer({ min: 0, max: 59 }),
    });
    const check = ({ levels, prices, command, minutes, lateMinutes }) => {
      const nowMs = atHour(0) + lateMinutes * MINUTE_MS;
      const request = houseRequest({
        nowMs,
        units: levels.map((level, index) => unit(`u${index}`, level)),
        rules: { ...DEFAULT_RULES, allowExport: true },
        price: (hour) => prices[hour] / 100,
        sun: (hour) => (hour > 9 && hour < 15 ? 4000 : 0),
        overrides: [{ inverterId: "u0", command, untilMs: nowMs + minutes * MINUTE_MS }],
      });
      const { plan, battery, socPercent } = planHouse(request);
      expect(plan.slots.map(({ endMs }) => endMs)).toEqual(request.forecast.slots.map(({ endMs }) => endMs));
      plan.slots.forEach((slot, index) => {
        const { solarWh, loadWh } = request.forecast.slots[index];
        expect(slot.socStartPercent).toBeCloseTo(plan.slots[index - 1]?.socEndPercent ?? socPercent);
        expect(((slot.socEndPercent - slot.socStartPercent) * battery.capacityWh) / 100).toBeCloseTo(slot.batteryWh);
        expect(slot.gridWh).toBeCloseTo(slot.batteryWh + ((loadWh - solarWh) * (slot.endMs - slot.startMs)) / HOUR_MS);
      });
      for (const part of splitCommand(plan.command, request.units.slice(1), { rules: request.rules, previous: [] })) {
        expect(crossCharge(part.command, command)).toBe(false);
      }
    };
    fc.assert(fc.property(anyCase, check), { seed: 5, numRuns: 80 });
  });
});
