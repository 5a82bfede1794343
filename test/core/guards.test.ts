import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crossCharge } from "../../src/core/fleet/cross-charging.ts";
import { guarded } from "../../src/core/guards.ts";
import { DEFAULT_RULES } from "../../src/core/house.ts";
import { MODES, takesPower } from "../../src/core/modes.ts";

const battery = { capacityWh: 10_000, minSocPercent: 10, maxSocPercent: 100, maxChargeW: 7500, maxDischargeW: 7500 };
const unit = (id, socPercent, modes = MODES) => ({ id, battery, socPercent, modes });
const intent = (mode, powerW = 0, id = "a") => ({ id, command: { mode, powerW }, reason: "override" });

/** Keeps what stands from one look to the next, as the controller does. */
function guardedHouse(rules = {}) {
  let previous = [];
  return (intents, around = {}) => {
    previous = guarded(intents, {
      rules: { ...DEFAULT_RULES, allowExport: true, ...rules },
      units: [unit("a", 50), unit("b", 50)],
      levelsLive: true,
      carCharging: false,
      demandW: 400,
      samePlan: true,
      previous,
      ...around,
    });
    return previous.map(({ command, reason }) => `${command.mode} ${command.powerW} ${reason}`);
  };
}

describe("a charging car", () => {
  test.each(["self_consumption", "limit_charge", "export"])("is not fed from %s", (mode) => {
    expect(guardedHouse()([intent(mode, 3000)], { carCharging: true, demandW: 7400 })).toEqual(["hold 0 car_charging"]);
  });

  test("leaves a grid charge running", () => {
    expect(guardedHouse()([intent("grid_charge", 3000)], { carCharging: true })).toEqual(["grid_charge 3000 override"]);
  });

  test("is not fed even when it takes the house over its import limit", () => {
    const look = guardedHouse({ importLimitW: 8000 });
    expect(look([intent("grid_charge", 3000)], { carCharging: true, demandW: 11_000 })).toEqual([
      "hold 0 car_charging",
    ]);
  });

  test("is not claimed to be spared by an inverter that cannot hold", () => {
    const around = { carCharging: true, units: [unit("a", 50, ["self_consumption"])] };
    expect(guardedHouse()([intent("self_consumption")], around)).toEqual(["self_consumption 0 override"]);
  });
});

describe("an import limit of 8 kW", () => {
  const charge = [intent("grid_charge", 7500)];

  test("cuts a 7.5 kW charge to 3 kW when the house draws 5 kW", () => {
    const look = guardedHouse({ importLimitW: 8000 });
    expect(look(charge)).toEqual(["grid_charge 7500 override"]);
    expect(look(charge, { demandW: 5000 })).toEqual(["grid_charge 3000 import_limit"]);
  });

  test("does not cap charging from the sun", () => {
    expect(guardedHouse({ importLimitW: 1000 })(charge, { demandW: -7000 })).toEqual(["grid_charge 7500 override"]);
  });

  test("tightens at once, but loosens only with the next plan", () => {
    const look = guardedHouse({ importLimitW: 8000 });
    look(charge, { demandW: 5000 });
    expect(look(charge, { demandW: 400 })).toEqual(["grid_charge 3000 import_limit"]);
    expect(look(charge, { demandW: 6000 })).toEqual(["grid_charge 2000 import_limit"]);
    expect(look(charge, { demandW: 400, samePlan: false })).toEqual(["grid_charge 7500 override"]);
  });

  test("is not lifted by a meter that drops out", () => {
    const look = guardedHouse({ importLimitW: 8000 });
    look(charge, { demandW: 5000 });
    expect(look(charge, { demandW: null, samePlan: false })).toEqual(["grid_charge 3000 import_limit"]);
  });

  test("binds the batteries alone in a house with no meter", () => {
    const both = [intent("grid_charge", 7500), intent("grid_charge", 7500, "b")];
    expect(guardedHouse({ importLimitW: 8000 })(both, { demandW: null })).toEqual(
      Array(2).fill("grid_charge 4000 import_limit"),
    );
  });

  test("lets a held battery help a house that is over it alone", () => {
    const look = guardedHouse({ importLimitW: 8000 });
    expect(look([intent("hold")], { demandW: 9000 })).toEqual(["self_consumption 0 import_limit"]);
    expect(look([intent("hold")], { demandW: 7000 })).toEqual(["self_consumption 0 import_limit"]);
  });
});

test("selling stays under the feed-in limit", () => {
  expect(guardedHouse({ feedInLimitW: 4000 })([intent("export", 5000)], { demandW: -2500 })).toEqual([
    "export 1500 feed_in_limit",
  ]);
});

test("a level wobbling between 98 and 100 ends a charge once", () => {
  const look = guardedHouse();
  const modes = [98, 100, 98, 99, 100, 98].map(
    (level) => look([intent("grid_charge", 2000)], { units: [unit("a", level)] })[0],
  );
  expect(modes).toEqual(["grid_charge 2000 override", ...Array(5).fill("hold 0 level_limit")]);
});

test("the backup reserve stops discharging, and lets go only well above it", () => {
  const look = guardedHouse({ backupReservePercent: 30 });
  const modes = [31, 30, 32, 34].map(
    (level) => look([intent("self_consumption")], { units: [unit("a", level)] })[0].split(" ")[0],
  );
  expect(modes).toEqual(["self_consumption", "hold", "hold", "self_consumption"]);
});

test("with no live level a charge may go on, but none may start", () => {
  const look = guardedHouse();
  const charge = [intent("grid_charge", 2000)];
  expect(look(charge, { levelsLive: false })).toEqual(["self_consumption 0 level_unconfirmed"]);
  look(charge);
  expect(look(charge, { levelsLive: false })).toEqual(["grid_charge 2000 override"]);
});

test("whatever is intended and measured, no limit is passed", () => {
  const moment = fc.record({
    mode: fc.constantFrom(...MODES),
    powersW: fc.tuple(fc.integer({ min: 50, max: 7500 }), fc.integer({ min: 50, max: 7500 })),
    levels: fc.tuple(fc.integer({ min: 0, max: 100 }), fc.integer({ min: 0, max: 100 })),
    demandW: fc.integer({ min: -9000, max: 12_000 }),
    carCharging: fc.boolean(),
    samePlan: fc.boolean(),
  });
  const rules = {
    ...DEFAULT_RULES,
    importLimitW: 8000,
    feedInLimitW: 4000,
    backupReservePercent: 25,
    gridChargeCeilingPercent: 80,
  };
  fc.assert(
    fc.property(fc.array(moment, { maxLength: 6 }), (moments) => {
      let previous = [];
      for (const { mode, powersW, levels, ...measured } of moments) {
        const units = [unit("a", levels[0]), unit("b", levels[1])];
        const intents = units.map(({ id }, index) => intent(mode, takesPower(mode) ? powersW[index] : 0, id));
        previous = guarded(intents, { rules, units, levelsLive: true, previous, ...measured });
        const totalW = (wanted) =>
          previous.reduce((total, { command }) => total + (command.mode === wanted ? command.powerW : 0), 0);
        expect(totalW("grid_charge")).toBeLessThanOrEqual(Math.max(0, 8000 - measured.demandW));
        expect(totalW("export")).toBeLessThanOrEqual(Math.max(0, 4000 + measured.demandW));
        previous.forEach(({ command }, index) => {
          const covered = command.mode === "limit_charge" && totalW("export") > Math.max(0, measured.demandW);
          if (measured.carCharging || (levels[index] <= 25 && !covered))
            expect(["hold", "grid_charge"]).toContain(command.mode);
          if (levels[index] >= 80) expect(command.mode).not.toBe("grid_charge");
        });
      }
    }),
    { seed: 5, numRuns: 1000 },
  );
});

describe("one battery does not charge another", () => {
  const selling = [intent("export", 3000), intent("export", 3000, "b")];
  const oneAtReserve = [unit("a", 30), unit("b", 90)];

  test("when one is at the reserve and the other goes on selling", () => {
    const look = guardedHouse({ backupReservePercent: 30 });
    expect(look(selling, { units: oneAtReserve })).toEqual(["limit_charge 0 backup_reserve", "export 3000 override"]);
  });

  test("when the house then outgrows the sale, which ends until the next plan", () => {
    const look = guardedHouse({ backupReservePercent: 30 });
    const ended = ["hold 0 backup_reserve", "self_consumption 0 cross_charging"];
    expect([4000, 400].map((demandW) => look(selling, { units: oneAtReserve, demandW }))).toEqual([ended, ended]);
  });

  test("when one may not join a charge for want of a live level", () => {
    const look = guardedHouse();
    look([intent("grid_charge", 2000), intent("hold", 0, "b")]);
    expect(look([intent("grid_charge", 1000), intent("grid_charge", 1000, "b")], { levelsLive: false })).toEqual([
      "grid_charge 1000 override",
      "hold 0 level_unconfirmed",
    ]);
  });

  test("whatever each is to do and is able to do", () => {
    const inverter = fc.record({
      mode: fc.constantFrom(...MODES),
      powerW: fc.integer({ min: 50, max: 7500 }),
      level: fc.integer({ min: 0, max: 100 }),
    });
    const moment = fc.record({
      inverters: fc.array(inverter, { minLength: 3, maxLength: 3 }),
      demandW: fc.option(fc.integer({ min: -9000, max: 12_000 })),
      carCharging: fc.boolean(),
      levelsLive: fc.boolean(),
      samePlan: fc.boolean(),
    });
    const abilities = fc.array(fc.subarray(MODES.slice(1)), { minLength: 3, maxLength: 3 });
    const rules = { ...DEFAULT_RULES, importLimitW: 8000, feedInLimitW: 4000, backupReservePercent: 25 };
    fc.assert(
      fc.property(abilities, fc.array(moment, { maxLength: 4 }), (able, moments) => {
        let previous = [];
        for (const { inverters, ...measured } of moments) {
          const units = inverters.map(({ level }, index) => unit(`u${index}`, level, [MODES[0], ...able[index]]));
          const intents = inverters.map(({ mode, powerW }, index) =>
            able[index].includes(mode)
              ? intent(mode, takesPower(mode) ? powerW : 0, `u${index}`)
              : intent(MODES[0], 0, `u${index}`),
          );
          previous = guarded(intents, { rules, units, previous, ...measured });
          const crossing = previous.filter((one) =>
            previous.some((other) => other !== one && crossCharge(one.command, other.command)),
          );
          expect(crossing).toEqual([]);
        }
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});
