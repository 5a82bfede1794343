import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hindsightCost } from "../../src/backtest/hindsight.ts";
import { conditionsOf } from "../../src/backtest/scenario.ts";
import { step } from "../../src/core/battery.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { MODES } from "../../src/core/modes.ts";
import { HOUR_MS } from "../../src/core/time.ts";
import { atHour, unit } from "../support/house.ts";

describe("the hindsight cost", () => {
  const slot = fc.record({
    loadWh: fc.constantFrom(0, 1000),
    solarWh: fc.constantFrom(0, 1000, 3000),
    importPrice: fc.integer({ min: -10, max: 40 }).map((cents) => cents / 100),
    exportPrice: fc.integer({ min: -10, max: 40 }).map((cents) => cents / 100),
  });
  const tiny = fc.record({
    slots: fc.array(slot, { minLength: 1, maxLength: 4 }),
    rules: fc.record({
      allowExport: fc.boolean(),
      feedInLimitW: fc.constantFrom(null, 1000),
      importLimitW: fc.constantFrom(null, 2000),
      gridChargeCeilingPercent: fc.constantFrom(100, 50),
    }),
  });
  const COMMANDS = MODES.flatMap((mode) => [0, 1000, 2000].map((powerW) => ({ mode, powerW })));

  function bruteForce(scenario, [first, ...rest], storedWh) {
    if (!first) return 0;
    const allowed = COMMANDS.filter(({ mode }) => mode !== "export" || scenario.rules.allowExport);
    const results = allowed.map((command) => step(scenario, conditionsOf(scenario, first), storedWh, command));
    const distinct = new Map(results.map((result) => [result.storedWh, result.cost]));
    return Math.min(...[...distinct].map(([nextWh, cost]) => cost + bruteForce(scenario, rest, nextWh)));
  }

  it("equals brute force on tiny cases, also where export is dearer than import", () => {
    const equalsBruteForce = ({ slots, rules }) => {
      const scenario = {
        battery: unit("battery", 0, { capacityWh: 4000, maxChargeW: 2000, maxDischargeW: 2000, wearCostPerKwh: 0.02 })
          .battery,
        rules: { ...DEFAULT_RULES, ...rules },
        slotMs: HOUR_MS,
        slots: slots.map((one, hour) => ({ ...one, startMs: atHour(hour) })),
        firstScored: 0,
      };
      expect(hindsightCost(scenario)).toBeCloseTo(bruteForce(scenario, scenario.slots, 0), 6);
    };
    fc.assert(fc.property(tiny, equalsBruteForce), { seed: 5, numRuns: 150 });
  });
});
