import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { socPercentAt, step, storedWhAt } from "../../../src/core/battery.ts";
import { poolModes } from "../../../src/core/fleet/pool.ts";
import { splitCommand } from "../../../src/core/fleet/split.ts";
import { DEFAULT_RULES } from "../../../src/core/house.ts";
import { HOLD, MODES, takesPower } from "../../../src/core/modes.ts";
import { sumOf } from "../../../src/core/numbers.ts";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { unit } from "../../support/house.ts";

const fresh = { rules: DEFAULT_RULES, previous: [] };
const charge = (powerW) => ({ mode: "grid_charge", powerW });
const commands = (command, units, context = fresh) => splitCommand(command, units, context).map((part) => part.command);

const anyUnits = fc
  .array(
    fc.record({
      soc: fc.oneof(fc.constantFrom(0, 100), fc.integer({ min: 0, max: 100 })),
      capacityWh: fc.integer({ min: 2000, max: 20_000 }),
      maxChargeW: fc.integer({ min: 500, max: 8000 }),
      maxDischargeW: fc.integer({ min: 500, max: 8000 }),
      modes: fc.oneof(fc.constant(MODES.slice(1)), fc.subarray(MODES.slice(1))),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((all) =>
    all.map(({ soc, modes, ...battery }, n) => unit(`u${n}`, soc, battery, ["self_consumption", ...modes])),
  );

const anyCase = anyUnits.chain((units) =>
  fc.record({
    units: fc.constant(units),
    command: fc
      .tuple(fc.constantFrom(...poolModes(units)), fc.integer({ min: 1, max: 20_000 }))
      .map(([mode, powerW]) => ({ mode, powerW: takesPower(mode) ? powerW : 0 })),
    surplusW: fc.integer({ min: -9000, max: 9000 }),
  }),
);

function holds(check) {
  fc.assert(fc.property(anyCase, check), { seed: 3, numRuns: 500 });
}

/** Each inverter steers by the one meter, in turn, until they agree. */
function settledFlowsWh(units, parts, surplusW) {
  const flows = units.map(() => 0);
  for (let round = 0; round < 30; round++) {
    units.forEach(({ battery, socPercent }, index) => {
      const surplusWh = surplusW / 60 - sumOf(flows, (flow) => flow) + flows[index];
      const conditions = { durationMs: MINUTE_MS, surplusWh, importPrice: 0, exportPrice: 0 };
      flows[index] = step(
        { battery, rules: DEFAULT_RULES },
        conditions,
        storedWhAt(battery, socPercent),
        parts[index],
      ).batteryWh;
    });
  }
  return flows;
}

describe("splitting a command", () => {
  it("never has one battery charging while another discharges", () =>
    holds(({ units, command, surplusW }) => {
      const flows = settledFlowsWh(units, commands(command, units), surplusW);
      expect(flows.some((flow) => flow > 1e-6) && flows.some((flow) => flow < -1e-6)).toBe(false);
    }));

  it("gives each inverter only a mode that it has, within its power, and no more in all than was asked", () =>
    holds(({ units, command }) => {
      const parts = commands(command, units);
      units.forEach(({ modes, battery }, index) => {
        expect(modes).toContain(parts[index].mode);
        expect(parts[index].powerW).toBeGreaterThanOrEqual(0);
        expect(parts[index].powerW).toBeLessThanOrEqual(
          command.mode === "export" ? battery.maxDischargeW : battery.maxChargeW,
        );
      });
      expect(sumOf(parts, (part) => part.powerW)).toBeLessThanOrEqual(command.powerW);
    }));

  it("delivers a grid charge in full where those with room have the power", () =>
    holds(({ units, command }) => {
      const able = units.filter(({ modes, socPercent }) => modes.includes("grid_charge") && socPercent < 100);
      if (command.mode !== "grid_charge" || able.length === 0) return;
      const expectedW = Math.min(
        command.powerW,
        sumOf(able, ({ battery }) => battery.maxChargeW),
      );
      expect(sumOf(commands(command, units), (part) => part.powerW)).toBe(expectedW);
    }));

  it("shares by room, and hands on what one cannot take", () => {
    expect(commands(charge(4000), [unit("a", 40), unit("b", 80)])).toEqual([charge(3000), charge(1000)]);
    expect(commands(charge(4000), [unit("a", 40, { maxChargeW: 1500 }), unit("b", 80)])).toEqual([
      charge(1500),
      charge(2500),
    ]);
  });

  it("holds a full battery during a charge, and keeps an empty one from storing an export", () => {
    expect(commands(charge(3000), [unit("a", 100), unit("b", 50)])).toEqual([HOLD, charge(3000)]);
    expect(commands({ mode: "export", powerW: 3000 }, [unit("a", 0), unit("b", 50)])).toEqual([
      { mode: "limit_charge", powerW: 0 },
      { mode: "export", powerW: 3000 },
    ]);
  });

  it("stays the same through an hour's charge with levels in whole percents", () => {
    let units = [unit("a", 20), unit("b", 45, { capacityWh: 6000 })];
    let previous = [];
    const seen = new Set();
    for (let cycle = 0; cycle < 20; cycle++) {
      const reported = units.map((each) => ({ ...each, socPercent: Math.round(each.socPercent) }));
      previous = splitCommand(charge(6000), reported, { rules: DEFAULT_RULES, previous });
      seen.add(JSON.stringify(previous));
      units = units.map((each, index) => ({
        ...each,
        socPercent: each.socPercent + socPercentAt(each.battery, previous[index].command.powerW / 20),
      }));
    }
    expect(seen.size).toBe(1);
  });
});
