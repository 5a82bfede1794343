import { describe, expect, test } from "vitest";
import { buildForecast } from "../../../src/core/forecast/build.ts";
import { DEFAULT_RULES } from "../../../src/core/house.ts";
import { localClock, localDate } from "../../../src/core/local-time.ts";
import { SELF_CONSUMPTION } from "../../../src/core/modes.ts";
import { makePlan } from "../../../src/core/planner/plan.ts";
import { emptySeries, knownUntilMs, resample } from "../../../src/core/series.ts";
import { DAY_MS, HORIZON_MS, HOUR_MS } from "../../../src/core/time.ts";
import { createPriceFeed } from "../../../src/homeassistant/prices/feed.ts";
import { feedHouse } from "../../support/feed-house.ts";
import { PRICE_ATTRIBUTES, rowsFrom } from "../../support/source-payloads.ts";

const MIDNIGHT = "2026-12-25T00:00+01:00";
const QUARTER_MS = HOUR_MS / 4;
const BATTERY = {
  capacityWh: 5000,
  minSocPercent: 0,
  maxSocPercent: 100,
  maxChargeW: 3000,
  maxDischargeW: 3000,
  chargeEfficiency: 0.95,
  dischargeEfficiency: 0.95,
  wearCostPerKwh: 0.01,
};

async function houseWith(rows, tariff = {}, { timeZone = "Europe/Berlin", slot_minutes = 15 } = {}) {
  const house = feedHouse(createPriceFeed, new Date(rows[0].startMs).toISOString(), timeZone);
  house.link.setState("sensor.price", 0.1, PRICE_ATTRIBUTES["Frank Energie"](rows, timeZone));
  await house.start({ tariff: { price_entity: "sensor.price", ...tariff }, planner: { slot_minutes } });
  return house;
}

async function houseOn(now: string, tariff, timeZone?, planner = {}) {
  const house = feedHouse(createPriceFeed, now, timeZone);
  await house.start({ tariff, planner });
  return house;
}

function forecastOf({ feed, clock, link }, solarForecastWh = emptySeries(QUARTER_MS)) {
  const prices = feed.read();
  const none = emptySeries(QUARTER_MS);
  return buildForecast({
    ...{ nowMs: clock.nowMs(), slotMs: QUARTER_MS, horizonMs: DAY_MS + HOUR_MS, timeZone: link.config().timeZone },
    ...{ ...prices, solarForecastWh, solarLowWh: null, solarHighWh: null, loadWh: none, solarWh: none },
    ...{ feedInLimitW: null, defaultDailyLoadWh: 10_000 },
  });
}

function planOf(house, socPercent: number, solarForecastWh?) {
  const request = {
    nowMs: house.clock.nowMs(),
    forecast: forecastOf(house, solarForecastWh),
    battery: BATTERY,
    socPercent,
  };
  const modes = ["self_consumption", "hold", "grid_charge", "limit_charge"];
  return makePlan({ ...request, rules: DEFAULT_RULES, modes, previous: SELF_CONSUMPTION });
}

const slotTimes = ({ startMs, slotMs, values }) => values.map((_, index) => startMs + index * slotMs);

describe("time", () => {
  test("London's long day has 50 half hours, two distinct 01:00s, and its peak at 16:00", async () => {
    const timeZone = "Europe/London";
    const prices = Array.from({ length: 50 }, (_, slot) => (slot === 34 ? 0.9 : slot / 1000));
    const house = await houseWith(
      rowsFrom("2026-10-25T00:00+01:00", prices, HOUR_MS / 2),
      {},
      { timeZone, slot_minutes: 30 },
    );
    const series = house.feed.read().importPrice;
    const clocks = slotTimes(series).map((timeMs) => localClock(timeMs, timeZone));
    expect(series.values).toEqual(prices);
    expect(series.values.filter((_, slot) => clocks[slot] === "01:00")).toEqual([0.002, 0.004]);
    expect(clocks[series.values.indexOf(0.9)]).toBe("16:00");
  });

  test("a band from 18:00 starts at 08:00 UTC on the day that Sydney's clocks go back", async () => {
    const tariff = { fixed_price_per_kwh: 0.2, time_of_use: ["18:00-20:00 0.5"] };
    const house = await houseOn("2026-04-04T00:00Z", tariff, "Australia/Sydney");
    const times = ["04T07:00", "05T07:45", "05T08:00", "05T09:45", "05T10:00"].map((time) => `2026-04-${time}Z`);
    expect(house.at("importPrice", ...times)).toEqual([0.5, 0.2, 0.5, 0.5, 0.2]);
  });

  test("Berlin's short day has 92 quarters, and its band keeps to the clock", async () => {
    const house = await houseOn("2027-03-27T12:00Z", { fixed_price_per_kwh: 0.2, time_of_use: ["18:00-20:00 0.5"] });
    const times = slotTimes(house.feed.read().importPrice);
    expect(times.filter((timeMs) => localDate(timeMs, "Europe/Berlin") === "2027-03-28")).toHaveLength(92);
    expect(house.at("importPrice", "2027-03-28T15:45Z", "2027-03-28T16:00Z")).toEqual([0.2, 0.5]);
  });

  test("24 rows for a 25-hour day stay where their timestamps put them, and the gap is an estimate", async () => {
    const rows = rowsFrom(
      "2026-10-25T00:00+02:00",
      Array.from({ length: 25 }, (_, hour) => hour / 100),
    ).toSpliced(3, 1);
    const house = await houseWith(rows);
    expect(house.at("importPrice", "2026-10-25T00:00Z", "2026-10-25T01:00Z", "2026-10-25T02:00Z")).toEqual([
      0.02,
      null,
      0.04,
    ]);
    const estimated = forecastOf(house).slots.flatMap((slot, index) => (slot.priceEstimated ? [index] : []));
    expect(estimated).toEqual([12, 13, 14, 15]);
  });
});

describe("a contract billed by the hour", () => {
  const rows = rowsFrom(
    MIDNIGHT,
    Array.from({ length: 100 }, (_, slot) => (slot % 4 === 2 ? 0.05 : 0.3)),
    QUARTER_MS,
  );
  const charges = (plan) => plan.slots.filter((slot) => slot.command.mode === "grid_charge").length;

  test("prices quarters of .30, .30, .05 and .30 all at .2375, so that there is no trading within the hour", async () => {
    const house = await houseWith(rows, { billed_hourly: true });
    expect(house.feed.read().importPrice.values.slice(0, 4)).toEqual(Array(4).fill(expect.closeTo(0.2375, 9)));
    expect(charges(planOf(house, 0))).toBe(0);
    expect(charges(planOf(await houseWith(rows), 0))).toBeGreaterThan(0);
  });

  test("goes by the local hour where that is not the hour of UTC", async () => {
    const quarters = rowsFrom("2026-12-25T00:00+10:30", [0.1, 0.1, 0.3, 0.3, 0.5, 0.5, 0.5, 0.5], QUARTER_MS);
    const house = await houseWith(quarters, { billed_hourly: true }, { timeZone: "Australia/Adelaide" });
    expect(house.at("importPrice", "2026-12-25T00:45+10:30", "2026-12-25T01:00+10:30")).toEqual([0.2, 0.5]);
  });
});

test("an export price of -.10 is not clamped, and the battery is left with room for that noon", async () => {
  const market = Array.from({ length: 25 }, (_, hour) => (hour === 12 ? -0.1 : 0.08));
  const house = await houseWith(rowsFrom(MIDNIGHT, market), { fees_per_kwh: 0.25, export_factor: 1 });
  expect(house.at("exportPrice", "2026-12-25T12:00+01:00")).toEqual([-0.1]);
  const sun = rowsFrom(
    MIDNIGHT,
    market.map((_, hour) => (hour >= 8 && hour <= 12 ? 3400 : 0)),
  );
  const { slots } = planOf(house, 50, resample(sun, QUARTER_MS, "amount"));
  expect(slots[12 * 4].socStartPercent).toBeLessThan(60);
});

test("one price in ct/kWh, EUR/kWh and EUR/MWh gives the same plan", async () => {
  const plans = [];
  for (const [price_unit, factor] of [
    ["EUR/kWh", 1],
    ["ct/kWh", 100],
    ["EUR/MWh", 1000],
  ]) {
    const prices = Array.from({ length: 25 }, (_, hour) => (hour < 5 ? 0.113 : 0.371) * factor);
    plans.push(planOf(await houseWith(rowsFrom(MIDNIGHT, prices), { price_unit }), 0));
  }
  expect(plans[0].slots.some((slot) => slot.command.mode === "grid_charge")).toBe(true);
  expect(plans.slice(1)).toEqual([plans[0], plans[0]]);
});

test("fees and the hour's network charge are added before VAT, and the export formula sees none of them", async () => {
  const house = await houseWith(rowsFrom(MIDNIGHT, [0.1, -0.2]), {
    ...{ fees_per_kwh: "0,05", network_charges: ["0:00-1:00 10 ct"], vat_percent: 20 },
    ...{ export_factor: 0.5, export_offset_per_kwh: -0.01 },
  });
  expect(house.at("importPrice", MIDNIGHT, "2026-12-25T01:00+01:00")).toEqual([0.3, -0.18]);
  expect(house.at("exportPrice", MIDNIGHT, "2026-12-25T01:00+01:00")).toEqual([0.04, -0.11]);
});

test("bands go by weekday and month, and a narrower one is an exception to a wider one", async () => {
  const time_of_use = [
    "dec mon-fri 17:00-19:00 0.6",
    "mon-fri 7:00-22:00 0,32",
    "mon-fri 22:00-7:00 0,2",
    "weekend 0,1",
    "jul mon-fri 8:00-9:00 9",
  ];
  const house = await houseOn("2026-12-25T06:00+01:00", { time_of_use });
  const times = ["25T06:45", "25T08:00", "25T17:00", "25T22:00", "26T03:00", "28T03:00"].map(
    (time) => `2026-12-${time}+01:00`,
  );
  expect(house.at("importPrice", ...times)).toEqual([0.2, 0.32, 0.6, 0.2, 0.1, 0.2]);
});

test("a band that starts inside a slot counts for its share of it", async () => {
  const house = await houseOn(MIDNIGHT, { fixed_price_per_kwh: 0.3, time_of_use: ["0:30-5:30 0.1"] }, undefined, {
    slot_minutes: 60,
  });
  expect(house.at("importPrice", MIDNIGHT, "2026-12-25T01:00+01:00")).toEqual([0.2, 0.1]);
});

test("a fixed price keeps reaching past the horizon, and is computed once a day", async () => {
  const house = await houseOn(MIDNIGHT, { fixed_price_per_kwh: 0.3, export_price_per_kwh: 0 });
  expect(house.feed.read()).toBe(house.feed.read());
  await house.clock.advance(10 * DAY_MS);
  expect(knownUntilMs(house.feed.read().importPrice)).toBeGreaterThan(house.clock.nowMs() + HORIZON_MS);
  expect(house.at("exportPrice", "2027-01-05T00:00Z")).toEqual([0]);
  expect(house.feed.health().map((row) => row.state)).toEqual(["ok", "ok"]);
});
