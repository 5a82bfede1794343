import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { step, storedWhAt } from "../../../src/core/battery.ts";
import { HOLD, MODES, SELF_CONSUMPTION, takesPower } from "../../../src/core/modes.ts";
import { sumOf } from "../../../src/core/numbers.ts";
import { firstCommand, makePlan } from "../../../src/core/planner/plan.ts";
import { HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { notFiniteIn } from "../../support/fuzzing.ts";
import { atHour } from "../../support/house.ts";
import { planRequest } from "../../support/plan-request.ts";

const HOURS = 8;
const ROUNDING = 1e-6;
const holdsFor = (arbitrary, property, numRuns = 150) =>
  fc.assert(fc.property(arbitrary, property), { seed: 7, numRuns });
const whole = (min, max) => fc.integer({ min, max });
const hundredths = (min, max) => whole(min, max).map((value) => value / 100);
const hourly = (value) => fc.array(value, { minLength: HOURS + 1, maxLength: HOURS + 1 });
const byHour =
  (values, factor = 1) =>
  (hour) =>
    values[Math.floor(hour)] * factor;

const homes = fc.record({
  slotMs: fc.constantFrom(15 * MINUTE_MS, 30 * MINUTE_MS, HOUR_MS),
  fromHour: hundredths(0, 99),
  prices: hourly(hundredths(-20, 60)),
  exportPrices: hourly(hundredths(-20, 30)),
  loadsW: fc.array(hourly(whole(0, 3000)), { minLength: 1, maxLength: 3 }),
  sunW: hourly(fc.oneof(fc.constant(0), whole(0, 8000))),
  socPercent: whole(0, 100),
  excessCommands: fc.oneof(fc.constant(0), whole(0, 100)),
  modes: fc.subarray(MODES.slice(1)).map((others) => ["self_consumption", ...others]),
  goal: fc.option(fc.record({ socPercent: whole(0, 100), byMs: whole(0, 12).map(atHour) }), {
    nil: undefined,
    freq: 2,
  }),
  battery: fc.record({
    capacityWh: whole(1000, 30_000),
    minSocPercent: whole(0, 30),
    maxSocPercent: whole(70, 100),
    maxChargeW: whole(0, 8000),
    maxDischargeW: whole(0, 8000),
    chargeEfficiency: hundredths(80, 100),
    dischargeEfficiency: hundredths(80, 100),
    wearCostPerKwh: hundredths(0, 5),
  }),
  rules: fc.record({
    allowExport: fc.boolean(),
    feedInLimitW: fc.option(whole(0, 5000)),
    importLimitW: fc.option(whole(3000, 8000)),
    backupReservePercent: fc.oneof(fc.constant(0), whole(0, 100)),
    gridChargeCeilingPercent: whole(0, 100),
    minPriceDifferencePerKwh: hundredths(0, 5),
    peakShaving: fc.boolean(),
    notFullBeforeMinute: fc.option(whole(0, 600), { freq: 2 }),
  }),
});

function requestFor({ prices, exportPrices, loadsW, sunW, battery, rules, ...rest }, money = 1) {
  return planRequest({
    ...rest,
    hours: HOURS,
    price: byHour(prices, money),
    exportPrice: byHour(exportPrices, money),
    loads: loadsW.map((loadW) => byHour(loadW)),
    sun: byHour(sunW),
    battery: { ...battery, wearCostPerKwh: battery.wearCostPerKwh * money },
    rules: { ...rules, minPriceDifferencePerKwh: rules.minPriceDifferencePerKwh * money },
  });
}

/** Checks each slot of each home's plan, with the conditions that it was planned on. */
function holdsInEverySlot(check) {
  holdsFor(homes, (home) => {
    const request = requestFor(home);
    const { slots } = makePlan(request);
    expect(slots).toHaveLength(request.forecast.slots.length);
    slots.forEach((slot, index) => {
      const expected = request.forecast.slots[index];
      const durationMs = slot.endMs - slot.startMs;
      const surplusWh = ((expected.solarWh - expected.loadWh) * durationMs) / home.slotMs;
      check(slot, request, { ...expected, durationMs, surplusWh }, slots[index - 1]);
    });
  });
}

describe("every plan", () => {
  it("balances its energy, in the house and in the battery", () => {
    holdsInEverySlot((slot, { battery, socPercent }, { surplusWh }, before) => {
      const { batteryWh } = slot;
      const storedWh = batteryWh > 0 ? batteryWh * battery.chargeEfficiency : batteryWh / battery.dischargeEfficiency;
      expect(slot.gridWh + surplusWh - slot.clippedWh).toBeCloseTo(batteryWh, 6);
      expect(storedWhAt(battery, slot.socEndPercent - slot.socStartPercent)).toBeCloseTo(storedWh, 6);
      expect(slot.socStartPercent).toBeCloseTo(before?.socEndPercent ?? socPercent, 6);
      expect(Math.abs(slot.storedValuePerKwh + slot.cost)).toBeLessThan(Infinity);
    });
  });

  it("passes no limit, and uses only the modes that it may", () => {
    holdsInEverySlot((slot, { battery, rules, modes }, { durationMs }) => {
      const { command, socStartPercent, socEndPercent } = slot;
      const [batteryW, gridW] = [slot.batteryWh, slot.gridWh].map((energyWh) => (energyWh * HOUR_MS) / durationMs);
      const floorPercent = Math.min(Math.max(battery.minSocPercent, rules.backupReservePercent), battery.maxSocPercent);
      const boughtUpTo = batteryW > 0 && gridW > ROUNDING ? socEndPercent : 0;
      const excesses = {
        charge: batteryW - battery.maxChargeW,
        discharge: -batteryW - battery.maxDischargeW,
        command: command.powerW - (command.mode === "export" ? battery.maxDischargeW : battery.maxChargeW),
        floor: Math.min(floorPercent, socStartPercent) - socEndPercent,
        ceiling: socEndPercent - Math.max(battery.maxSocPercent, socStartPercent),
        gridCeiling: boughtUpTo - rules.gridChargeCeilingPercent,
        import: gridW - (rules.importLimitW ?? Infinity),
        feedIn: -gridW - (rules.feedInLimitW ?? Infinity),
        sale: rules.allowExport ? 0 : Math.min(-batteryW, -gridW),
        power: takesPower(command.mode) ? -command.powerW : Math.abs(command.powerW),
      };
      expect(Object.entries(excesses).filter(([, excess]) => !(excess <= ROUNDING))).toEqual([]);
      expect(modes).toContain(command.mode);
    });
  });

  it("shows self-consumption wherever another mode would do the same", () => {
    holdsInEverySlot((slot, request, conditions, before) => {
      if (!before || slot.command.mode === "self_consumption") return;
      const plain = step(request, conditions, storedWhAt(request.battery, slot.socStartPercent), SELF_CONSUMPTION);
      expect(Math.abs(plain.batteryWh - slot.batteryWh)).toBeGreaterThan(ROUNDING);
    });
  });

  it("starts with the command that the backtest's short cut gives", () => {
    holdsFor(homes, (home) => {
      const plan = makePlan(requestFor(home));
      expect([plan.command, plan.slots[0].command]).toEqual(Array(2).fill(firstCommand(requestFor(home))));
    });
  });

  it("has only finite figures with absurd prices, also in the last instant of a slot", () => {
    const prices = hourly(fc.constantFrom(0, 0, 0, 1e-12, 1e9, -1e9));
    const extreme = fc.record({ prices, exportPrices: prices, fromHour: fc.constantFrom(0, 1 - 1 / HOUR_MS) });
    holdsFor(fc.tuple(homes, extreme, fc.constantFrom(0, 1)), ([home, extremes, money]) => {
      expect(notFiniteIn(makePlan(requestFor({ ...home, ...extremes }, money)))).toEqual([]);
    });
  });

  it("is the same in any currency", () => {
    holdsFor(fc.tuple(homes, fc.constantFrom(0.001, 11.37, 160, 25_000)), ([home, money]) => {
      const [plain, scaled] = [makePlan(requestFor(home)), makePlan(requestFor(home, money))];
      expect(scaled.slots.map(({ command }) => command)).toEqual(plain.slots.map(({ command }) => command));
      expect(scaled.expectedCost / money).toBeCloseTo(plain.expectedCost, 6);
    });
  });
});

describe("a tiny plan", () => {
  // Whole kWh throughout, so that the few commands below are all that can be best.
  const COMMANDS = [
    SELF_CONSUMPTION,
    HOLD,
    ...[1000, 2000].flatMap((powerW) => ["grid_charge", "export"].map((mode) => ({ mode, powerW }))),
    ...[0, 1000].map((powerW) => ({ mode: "limit_charge", powerW })),
  ];
  const tinySlot = fc.record({ cents: whole(1, 12), belowImport: whole(0, 12), surplusKwh: whole(-1, 3) });
  const tiny = fc.record({
    slots: fc.array(tinySlot, { minLength: 1, maxLength: 4 }),
    socPercent: fc.constantFrom(0, 25, 50, 75, 100),
    allowExport: fc.boolean(),
  });

  function bruteForce(request, slots, storedWh, endValuePerKwh) {
    if (slots.length === 0) return (-storedWh * endValuePerKwh) / 1000;
    const [slot, ...rest] = slots;
    const conditions = { ...slot, durationMs: HOUR_MS, surplusWh: slot.solarWh - slot.loadWh };
    const costs = COMMANDS.filter(({ mode }) => request.rules.allowExport || mode !== "export").map((command) => {
      const result = step(request, conditions, storedWh, command);
      return result.cost + bruteForce(request, rest, result.storedWh, endValuePerKwh);
    });
    return Math.min(...costs);
  }

  it("costs what the best of all sequences of commands costs", () => {
    holdsFor(
      tiny,
      ({ slots, socPercent, allowExport }) => {
        const request = planRequest({
          hours: slots.length,
          price: (hour) => slots[hour].cents * 0.05,
          exportPrice: (hour) => (slots[hour].cents - slots[hour].belowImport) * 0.05,
          load: () => 1000,
          sun: (hour) => 1000 * (1 + slots[hour].surplusKwh),
          battery: { capacityWh: 4000, maxChargeW: 2000, maxDischargeW: 2000, wearCostPerKwh: 0.02 },
          rules: { allowExport },
          socPercent,
        });
        const endValuePerKwh = Math.min(...slots.map(({ cents }) => cents * 0.05)) - 0.02;
        const plan = makePlan(request);
        const cost = sumOf(plan.slots, (slot) => slot.cost) - plan.slots.at(-1).socEndPercent * 0.04 * endValuePerKwh;
        expect(cost).toBeCloseTo(bruteForce(request, request.forecast.slots, socPercent * 40, endValuePerKwh), 9);
        expect(plan.expectedCost).toBeCloseTo(cost, 9);
      },
      300,
    );
  });
});
