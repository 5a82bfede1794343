import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { describedHome, PERCENT, WATTS } from "../../support/described-home.ts";

async function battery(percent, powerW, capacity_wh = 10_000) {
  const entry = {
    soc_entity: "sensor.level",
    power_entity: "sensor.flow",
    power_positive: "charging",
    max_charge_w: 5000,
  };
  const started = await describedHome({
    entities: [
      ["sensor.level", percent, PERCENT],
      ["sensor.flow", powerW, WATTS],
    ],
    options: { inverters: [{ ...entry, capacity_wh }] },
  });
  return { ...started, reading: () => started.home.live().inverters[0] };
}

test.each(["unavailable", "unknown", "", "65535", "-1", "0"])(
  "a level of 60, then '%s' for under three minutes, then 60 is never read as anything else",
  async (odd) => {
    const { home, link, clock, reading } = await battery(60, 0);
    const seen = new Set();
    home.onChange(() => seen.add(reading().socPercent));
    link.setState("sensor.level", odd);
    await clock.advance(3 * MINUTE_MS - 1);
    expect(reading()).toMatchObject({ socLive: false, fault: null });
    link.setState("sensor.level", 60);
    expect([reading().socLive, [...seen]]).toEqual([true, [60]]);
  },
);

test("a long outage ends in an unknown level, which listeners hear of, with one line in the log", async () => {
  const { home, link, clock, reading, health, lines } = await battery(60, 0);
  link.setState("sensor.level", "unavailable");
  await clock.advance(9 * MINUTE_MS);
  expect([reading().socPercent, health("soc:battery").state]).toEqual([60, "stale"]);
  const heard = new Set();
  home.onChange((what) => heard.add(what));
  await clock.advance(MINUTE_MS);
  expect([reading().socPercent, health("soc:battery").state, heard.has("inputs")]).toEqual([null, "fault", true]);
  await clock.advance(HOUR_MS);
  expect(lines.filter((line) => line.includes("sensor.level gives no state of charge"))).toHaveLength(1);
});

test("a level of 0 is believed when it is reached step by step, or when it lasts", async () => {
  const [emptied, fallen] = [await battery(1, 0), await battery(60, 0)];
  for (const { link } of [emptied, fallen]) link.setState("sensor.level", 0);
  await fallen.clock.advance(3 * MINUTE_MS);
  for (const { reading } of [emptied, fallen]) expect(reading()).toMatchObject({ socPercent: 0, socLive: true });
});

test.each([
  [3000, 10_000],
  [-3000, 10_000],
  [3000, 100_000],
])("a level that stands still for an hour at %i W in %i Wh is stale until it moves", async (powerW, capacityWh) => {
  const { link, clock, reading, health } = await battery(60, powerW, capacityWh);
  await clock.advance(20 * MINUTE_MS);
  expect(reading().socLive).toBe(true);
  await clock.advance(40 * MINUTE_MS);
  link.setState("sensor.flow", 0);
  expect([reading().socPercent, health("soc:battery").state]).toEqual([null, "stale"]);
  expect(reading().fault.cause).toContain("stands still");
  link.setState("sensor.level", 88);
  expect(reading()).toMatchObject({ socPercent: 88, socLive: true, fault: null });
});

test.each([
  ["idle", 60, 0],
  ["drawing standby power", 10, -60],
  ["full and balancing its cells", 100, 400],
])("a battery that is %s raises no alarm in a day", async (_doing, percent, powerW) => {
  const { clock, reading } = await battery(percent, powerW);
  await clock.advance(DAY_MS);
  expect(reading()).toMatchObject({ socPercent: percent, socLive: true });
});

test.each([
  [9.6, { unit_of_measurement: "kWh" }, "it has the unit kWh"],
  [0.6, {}, "it has no unit"],
])("a level of %d that is not plainly a percentage is asked about", async (state, attributes, words) => {
  const { home } = await describedHome({
    entities: [["sensor.level", state, attributes]],
    options: { inverters: [{ soc_entity: "sensor.level" }] },
  });
  expect(home.live().inverters[0]).toMatchObject({
    socPercent: null,
    fault: { cause: expect.stringContaining(words) },
  });
});

test.each([
  ["W", "1500", 1500, "ok"],
  ["kW", "1.5", 1500, "ok"],
  ["MW", "0.0015", 1500, "ok"],
  ["W", "unavailable", null, "stale"],
  ["A", "6", null, "fault"],
  [undefined, "1500", null, "fault"],
])("a power in %s of %s is %s W", async (unit, state, powerW, condition) => {
  const { link, reading, health } = await battery(60, 0);
  link.setState("sensor.flow", state, { unit_of_measurement: unit });
  expect([reading().powerW, health("battery_power:battery").state]).toEqual([powerW, condition]);
});
