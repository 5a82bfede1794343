import { describe, expect, it } from "vitest";
import { socPercentAt, step, storedWhAt } from "../../../src/core/battery.ts";
import { HOLD, SELF_CONSUMPTION, sameCommand } from "../../../src/core/modes.ts";
import { firstCommand, makePlan } from "../../../src/core/planner/plan.ts";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { atHour } from "../../support/house.ts";
import { planRequest } from "../../support/plan-request.ts";

const CYCLES_PER_HOUR = 20;
const HOME = {
  slotMs: 15 * MINUTE_MS,
  loads: [() => 300, () => 500, () => 800],
  battery: { chargeEfficiency: 0.95, dischargeEfficiency: 0.95, wearCostPerKwh: 0.02 },
};

/** Plans every 3 minutes on a level read in whole percent, and lets the battery follow. Gives each new command. */
function followed({ untilHour, socPercent, previous = SELF_CONSUMPTION, reading = Math.round, ...options }) {
  const changes = [];
  for (let cycle = 0; cycle < untilHour * CYCLES_PER_HOUR; cycle++) {
    const fromHour = cycle / CYCLES_PER_HOUR;
    const request = planRequest({ ...HOME, ...options, fromHour, previous, socPercent: reading(socPercent, cycle) });
    const command = firstCommand(request);
    if (!sameCommand(command, previous)) changes.push(command);
    const conditions = { durationMs: 3 * MINUTE_MS, surplusWh: -25, importPrice: 0, exportPrice: 0 };
    const { storedWh } = step(request, conditions, storedWhAt(request.battery, socPercent), command);
    socPercent = socPercentAt(request.battery, storedWh);
    previous = command;
  }
  return { changes, socPercent };
}

describe("planning again and again", () => {
  it("gives the same plan for the same input, a hundred times", () => {
    const request = planRequest({ ...HOME, socPercent: 40, price: (hour) => 0.3 + 0.1 * Math.sin(hour) });
    const plans = new Set(Array.from({ length: 100 }, () => JSON.stringify(makePlan(request))));
    expect(plans.size).toBe(1);
  });

  it.each([
    ["cheap hours", { price: (hour) => (hour < 2 ? 0.1 + hour / 100 : 0.4) }],
    ["a goal", { goal: { socPercent: 100, byMs: atHour(2) } }],
  ])("changes mode at most once while a level that %s want at 100 wobbles from 98", (_, options) => {
    const { changes } = followed({
      ...options,
      untilHour: 2,
      socPercent: 100,
      previous: { mode: "grid_charge", powerW: 5000 },
      reading: (_level, cycle) => [99, 100, 98, 100, 99, 98][cycle % 6],
    });
    expect(changes.length).toBeLessThanOrEqual(1);
  });

  it("does not leave a hold for the last minutes of a slot over a trifle", () => {
    const trifle = { ...HOME, socPercent: 20, price: (hour) => (hour < 0.25 ? 0.301 : 0.3), previous: HOLD };
    expect(firstCommand(planRequest({ ...trifle, fromHour: 0 }))).toEqual(SELF_CONSUMPTION);
    expect(firstCommand(planRequest({ ...trifle, fromHour: 0.2 }))).toEqual(HOLD);
  });

  it.each([1, 5, 1000])("lets a command stand %i ms before the end of its slot", (leftMs) => {
    const price = (hour) => (hour < 2 ? 0.1 : 0.4);
    const request = planRequest({ ...HOME, socPercent: 20, price });
    for (const previous of [HOLD, { mode: "grid_charge", powerW: 3000 }]) {
      const plan = makePlan({ ...request, previous, nowMs: atHour(0.25) - leftMs });
      expect(plan.command).toEqual(previous);
      expect(Math.abs(plan.expectedCost)).toBeLessThan(Infinity);
    }
  });

  it("gets through a cheap night with a handful of commands", () => {
    const price = (hour) => (hour % 24 < 4 ? 0.1 + Math.abs(Math.floor(hour % 24) - 2) / 50 : 0.4);
    const { changes, socPercent } = followed({ price, untilHour: 4.5, socPercent: 15 });
    expect(socPercent).toBeGreaterThan(90);
    expect(changes.length, JSON.stringify(changes)).toBeLessThanOrEqual(6);
  });

  it("meets a goal with a handful of commands", () => {
    const goal = { socPercent: 70, byMs: atHour(3) };
    const { changes, socPercent } = followed({ goal, untilHour: 3, socPercent: 15 });
    expect(socPercent).toBeGreaterThan(69.5);
    expect(changes.length, JSON.stringify(changes)).toBeLessThanOrEqual(4);
  });

  it("takes turns between buying and selling in long runs, where export is dearer than import", () => {
    const tariff = {
      price: (hour) => (hour % 24 < 6 ? 0.07 : 0.28),
      exportPrice: () => 0.15,
      rules: { allowExport: true },
    };
    const { changes, socPercent } = followed({ ...tariff, untilHour: 6, socPercent: 10 });
    expect(socPercent).toBeGreaterThan(90);
    expect(changes.length, JSON.stringify(changes)).toBeLessThanOrEqual(6);
  });
});
