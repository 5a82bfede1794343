import { expect, test } from "vitest";
import { describedHome, hourly, PERCENT, repeated, WATTS } from "../../support/described-home.ts";

const LEVELS = hourly("%", repeated([30, 50, 50, 30], 8));
const whenCharging = (watts) => hourly("W", repeated([watts, watts, -watts, -watts], 8));

async function battery({ entry = {}, recorded = undefined, sources = null }) {
  const { home, health } = await describedHome({
    entities: [
      ["sensor.level", 50, PERCENT],
      ["sensor.flow", 1500, WATTS],
    ],
    sources,
    statistics: { "sensor.level": LEVELS, "sensor.flow": recorded },
    options: {
      inverters: [{ soc_entity: "sensor.level", power_entity: "sensor.flow", capacity_wh: 10_000, ...entry }],
    },
  });
  return { powerW: home.live().inverters[0].powerW, ...health("battery_power:battery") };
}

test.each([2000, -2000])("a sensor that showed %i W while the level rose has its sign learnt", async (watts) => {
  expect(await battery({ recorded: whenCharging(watts) })).toMatchObject({
    powerW: Math.sign(watts) * 1500,
    state: "ok",
  });
});

test("with no statistics, or ones that say nothing, the sign is asked for and the power is unknown", async () => {
  for (const recorded of [undefined, hourly("W", repeated([2000, -2000], 16))]) {
    const { powerW, state, fault } = await battery({ recorded });
    expect([powerW, state]).toEqual([null, "ambiguous"]);
    expect(fault.cure).toBe("Set the option inverters[0].power_positive to charging or discharging.");
  }
});

test("the dashboard's sign is used, unless the statistics contradict it", async () => {
  const sources = [{ type: "battery", stat_soc: "sensor.level", stat_rate: "sensor.flow" }];
  expect(await battery({ sources })).toMatchObject({ powerW: -1500, state: "ok" });
  expect(await battery({ sources, recorded: whenCharging(2000) })).toMatchObject({ powerW: null, state: "ambiguous" });
});

test("the option wins even against the statistics, which are then pointed out", async () => {
  const { powerW, fault } = await battery({ entry: { power_positive: "discharging" }, recorded: whenCharging(2000) });
  expect([powerW, fault.cause]).toEqual([-1500, expect.stringMatching(/means charging, but by the option/)]);
});

test("kilowatts that are labelled as watts are not used", async () => {
  const { powerW, fault } = await battery({ entry: { power_positive: "charging" }, recorded: whenCharging(2) });
  expect([powerW, fault.cure]).toEqual([null, expect.stringContaining("Correct its unit")]);
});

test("a grid sensor that is positive on export is turned round by the meters", async () => {
  const { home } = await describedHome({
    entities: [["sensor.grid", 700, WATTS]],
    sources: [{ type: "grid", stat_energy_from: "sensor.bought" }],
    statistics: {
      "sensor.bought": hourly("kWh", repeated([0.4, 2], 6)),
      "sensor.grid": hourly("W", repeated([-400, -2000], 6)),
    },
    options: { grid: { power_entity: "sensor.grid" } },
  });
  expect(home.live().power.gridW).toBe(-700);
});
