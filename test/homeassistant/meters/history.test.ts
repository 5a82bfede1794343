import fc from "fast-check";
import { expect, test } from "vitest";
import { knownUntilMs } from "../../../src/core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { LinkError } from "../../../src/homeassistant/link.ts";
import { describedHome, hourly, KWH, PERCENT, repeated, WATTS } from "../../support/described-home.ts";

const GRID = { type: "grid", stat_energy_from: "sensor.bought", stat_energy_to: "sensor.sold" };
const ROOF = { type: "solar", stat_energy_from: "sensor.roof" };
const BATTERY = {
  type: "battery",
  stat_energy_to: "sensor.in",
  stat_energy_from: "sensor.out",
  stat_soc: "sensor.level",
};
const NINE_MS = Date.parse("2026-12-25T09:00:00Z");

async function learnt({ options = {}, ...described }) {
  const started = await describedHome({ ...described, options: { planner: { slot_minutes: 60 }, ...options } });
  const series = (name) =>
    started.home.readings().history[name].values.map((wh) => (wh === null ? null : Math.round(wh)));
  return { ...started, series, load: series("loadWh") };
}

const ofOneSensor = (statistic, rest = {}) =>
  learnt({ statistics: { "sensor.house": statistic }, options: { consumption: { entity: "sensor.house" } }, ...rest });

/** Each pair is the change that the recorder booked, and the meter's reading. */
const readings = (...pairs) =>
  hourly(
    "kWh",
    pairs.map(([change, state]) => ({ change, state })),
  );

test.each([
  ["Wh", [400, 1200]],
  ["kWh", [0.4, 1.2]],
  ["MWh", [0.0004, 0.0012]],
  ["kwh", [0.4, 1.2]],
  ["W", [400, 1200]],
  ["kW", [0.4, 1.2]],
])("one history in %s is the same history", async (unit, values) => {
  expect((await ofOneSensor(hourly(unit, values))).load).toEqual([400, 1200]);
});

test("with no unit to go by, the owner is asked for one and the default profile is named", async () => {
  const { load, health } = await ofOneSensor(hourly(null, [400, 1200]));
  expect(load).toEqual([]);
  expect(health("consumption")).toMatchObject({ state: "fault", origin: "default" });
  expect(health("consumption").fault.cause).toMatch(/sensor\.house have no unit\. A default profile/);
});

test.each([
  ["35.6, 0, 35.6", readings([0.5, 35.6], [0, 0], [35.6, 35.6], [0.3, 35.9]), [500, 0, 0, 300]],
  ["35.6, 0, 35.6 as a plain total", readings([0.5, 35.6], [-35.6, 0], [35.6, 35.6]), [500, 0, 0]],
  ["35.6, 0, 0.2", readings([0.5, 35.6], [0, 0], [0.2, 0.2]), [500, 0, 200]],
  ["35.6, 0.2 as a plain total", readings([0.5, 35.6], [-35.4, 0.2]), [500, 200]],
  ["4, 0, 4.4 within one hour", readings([0.5, 4], [4.4, 4.4], [0.3, 4.7]), [500, 400, 300]],
  ["afresh each hour", readings(...[1, 2, 3, 4, 5, 6].map((kwh) => [kwh, kwh])), [1000, 2000, 3000, 4000, 5000, 6000]],
])("a meter that reads %s counts only what flowed", async (_story, statistic, expected) => {
  expect((await ofOneSensor(statistic)).load).toEqual(expected);
});

test("a daily counter that passes yesterday's total in its first hour is no dropout", async () => {
  const untilNine = Array.from({ length: 9 }, () => [0, 3]);
  expect((await ofOneSensor(readings([0.5, 2], [3, 3], ...untilNine))).load.slice(0, 2)).toEqual([500, 3000]);
});

test("an impossible hour is dropped, and a car's hour is not", async () => {
  const { load } = await ofOneSensor(hourly("kWh", [0.4, 8123, 0.5, 22, 0.4, 60, ...repeated([0.4], 24)]));
  expect(load.slice(0, 7)).toEqual([400, null, 500, 22_000, 400, null, 400]);
});

test("a missing row is a gap, and the row that catches up on a long gap is dropped", async () => {
  const statistics = {
    "sensor.bought": hourly("kWh", [1, 1, 1, 1, null, null, 3, 1]),
    "sensor.sold": hourly("kWh", [0, null, 0, 0, 0, 0, 0, 0]),
  };
  expect((await learnt({ sources: [GRID], statistics })).load).toEqual([
    1000,
    null,
    1000,
    1000,
    null,
    null,
    null,
    1000,
  ]);
});

test("a solar inverter that sleeps through the night leaves the night's load known", async () => {
  const statistics = {
    "sensor.bought": hourly("kWh", repeated([0.3], 12)),
    "sensor.sold": hourly("kWh", repeated([0], 12)),
    "sensor.roof": hourly("kWh", [0.1, ...repeated([null], 10), 0.02]),
  };
  expect((await learnt({ sources: [GRID, ROOF], statistics })).load).toEqual([400, ...repeated([300], 10), 320]);
});

test("a replaced meter that is still in the dashboard is passed over, and a silent only meter is named", async () => {
  const sources = [GRID, { type: "grid", stat_energy_from: "sensor.old" }];
  const statistics = {
    "sensor.bought": hourly("kWh", [1]),
    "sensor.sold": hourly("kWh", [0.2]),
    "sensor.old": hourly("kWh", []),
  };
  expect((await learnt({ sources, statistics })).load).toEqual([800]);
  const { load, health } = await learnt({ sources, statistics: { ...statistics, "sensor.sold": hourly("kWh", []) } });
  expect([load, health("consumption").fault.cause]).toEqual([[], expect.stringContaining("statistics of sensor.sold")]);
});

test("the car is taken off, also where its meter is offline between charges", async () => {
  const { load, health } = await learnt({
    statistics: {
      "sensor.house": hourly("W", [500, 7500, 500, 500, 500]),
      "sensor.box": hourly("kWh", [null, 7, null, 0, null]),
    },
    options: { consumption: { entity: "sensor.house" }, car: { meter_entity: "sensor.box" } },
  });
  expect(load).toEqual([500, 500, 500, 500, 500]);
  expect(health("consumption").source).toBe("0.2 days of statistics of sensor.house, less sensor.box");
});

test("battery energy is positive when charging, and a battery without meters counts by its power", async () => {
  const { load, series } = await learnt({
    sources: [{ type: "grid", stat_energy_from: "sensor.bought" }],
    statistics: { "sensor.bought": hourly("kWh", [2.5, 0]), "sensor.flow": hourly("kW", [-2, 0.4]) },
    options: {
      inverters: [{ soc_entity: "sensor.level", power_entity: "sensor.flow", power_positive: "discharging" }],
    },
  });
  expect([load, series("batteryWh"), series("solarWh")]).toEqual([[500, 400], [2000, -400], []]);
});

test("the pooled level weighs each battery by its size", async () => {
  const { series } = await learnt({
    statistics: { "sensor.a": hourly("%", [100, 100]), "sensor.b": hourly("%", [20, null]) },
    options: {
      inverters: [
        { soc_entity: "sensor.a", capacity_wh: 15_000 },
        { soc_entity: "sensor.b", capacity_wh: 5000 },
      ],
    },
  });
  expect(series("socPercent")).toEqual([80]);
});

test.each([
  [
    "often negative",
    { "sensor.bought": hourly("kWh", repeated([0.3], 48)), "sensor.sold": hourly("kWh", repeated([0, 2], 24)) },
  ],
  [
    "far too high",
    { "sensor.bought": hourly("kWh", repeated([300], 48)), "sensor.sold": hourly("kWh", repeated([0], 48)) },
  ],
  [
    "far too low",
    { "sensor.bought": hourly("Wh", repeated([0.3], 48)), "sensor.sold": hourly("kWh", repeated([0], 48)) },
  ],
])("a balance that is %s is not learnt from", async (words, statistics) => {
  const { load, health } = await learnt({ sources: [GRID], statistics });
  expect([load, health("consumption").fault.cause]).toEqual([[], expect.stringContaining(words)]);
});

test("a battery's meters that are swapped in the dashboard are noticed by its level", async () => {
  const statistics = {
    "sensor.bought": hourly("kWh", repeated([3], 32)),
    "sensor.sold": hourly("kWh", repeated([0], 32)),
    "sensor.out": hourly("kWh", repeated([2, 2, 0, 0], 8)),
    "sensor.in": hourly("kWh", repeated([0, 0, 2, 2], 8)),
    "sensor.level": hourly("%", repeated([30, 50, 50, 30], 8)),
  };
  const { health } = await learnt({ sources: [GRID, BATTERY], entities: [["sensor.level", 20, PERCENT]], statistics });
  expect(health("consumption").fault.cure).toContain("Swap the battery's two meters");
});

test("five-minute rows carry the history to the last finished slot", async () => {
  const fiveMinutes = [100, 200, 300, 400].map((mean, index) => ({ start: NINE_MS + index * 5 * MINUTE_MS, mean }));
  const { home } = await describedHome({
    now: "2026-12-25T09:22:00Z",
    statistics: { "sensor.house": { ...hourly("W", [400]), fiveMinutes } },
    options: { consumption: { entity: "sensor.house" } },
  });
  expect(home.readings().history.loadWh.values.map(Math.round)).toEqual([100, 100, 100, 100, 50]);
});

test("five weeks are fetched once, then only the last hours, and older rows are let go", async () => {
  const statistic = hourly("W", repeated([400], 40 * 24));
  const { home, requests, clock } = await ofOneSensor(statistic, { entities: [["sensor.house", 400, WATTS]] });
  expect(requests.map(({ period, start_time }) => [period, NINE_MS - Date.parse(start_time)])).toEqual([
    ["hour", 35 * DAY_MS],
    ["5minute", 2 * HOUR_MS],
  ]);
  statistic.rows.push({ start: NINE_MS, mean: 900 });
  await clock.advance(HOUR_MS);
  expect(Math.min(...requests.slice(2).map(({ start_time }) => Date.parse(start_time)))).toBe(NINE_MS - 4 * HOUR_MS);
  const { values } = home.readings().history.loadWh;
  expect([values.length, values.at(-1)]).toEqual([35 * 24, 900]);
});

test("when the recorder fails, the history stands and is marked, until it answers again", async () => {
  const { home, link, clock, health } = await ofOneSensor(hourly("kWh", [1]), { entities: [["sensor.house", 9, KWH]] });
  const answer = link.commands["recorder/statistics_during_period"];
  link.commands["recorder/statistics_during_period"] = () => Promise.reject(new LinkError("timeout", "Late."));
  await clock.advance(HOUR_MS);
  expect([health("consumption").state, knownUntilMs(home.readings().history.loadWh)]).toEqual(["stale", NINE_MS]);
  link.commands["recorder/statistics_during_period"] = answer;
  await clock.advance(MINUTE_MS);
  expect(health("consumption").state).toBe("ok");
});

test("whatever the rows hold, the load is unknown or a possible amount", async () => {
  const number = fc.oneof(fc.constant(0), fc.double({ min: -5, max: 40, noNaN: true }), fc.double());
  const rows = fc.array(fc.option(fc.record({ change: number, state: number })), { maxLength: 30 });
  const possible = fc.asyncProperty(rows, async (values) => {
    const { home, load } = await ofOneSensor(hourly("kWh", values));
    home.stop();
    expect(load.filter((wh) => wh !== null && !(wh >= 0 && wh <= 500_000))).toEqual([]);
  });
  await fc.assert(possible, { seed: 8, numRuns: 40 });
});

test("panels that have a forecast and no meter are named as a flaw of the consumption", async () => {
  const { health } = await learnt({
    sources: [{ type: "grid", stat_energy_from: "sensor.bought" }],
    statistics: { "sensor.bought": hourly("kWh", [0.4, 0.1]) },
    options: { solar: { forecast_entities: ["sensor.sun_today"] } },
  });
  expect(health("consumption").fault.cause).toContain("the sun counts twice");
});
