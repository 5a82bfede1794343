import { describe, expect, it } from "vitest";
import { startOfLocalDay } from "../../src/core/local-time.ts";
import { sum } from "../../src/core/numbers.ts";
import { DAY_MS, HOUR_MS } from "../../src/core/time.ts";
import { createWorld, PRICE_SLOT_MS } from "../../src/demo/world/world.ts";

const ZONE = "Europe/Berlin";
const NEW_YEAR_MS = Date.parse("2027-01-01T00:00:00+01:00");
const daysOfYear = Array.from({ length: 365 }, (_, day) => startOfLocalDay(NEW_YEAR_MS, ZONE, day));

const through = (dayMs: number, valueAt: (timeMs: number) => number) =>
  Array.from({ length: DAY_MS / PRICE_SLOT_MS }, (_, slot) => valueAt(dayMs + slot * PRICE_SLOT_MS));
const dayKwh = (dayMs: number, powerAt: (timeMs: number) => number) => sum(through(dayMs, powerAt)) / 4000;

it("is the same world for the same seed, and another for another", () => {
  const sample = (seed: number) => {
    const { loadW, solarW, importPrice } = createWorld(seed, ZONE);
    return [loadW, solarW, importPrice].map((valueAt) => through(NEW_YEAR_MS, valueAt));
  };
  expect(sample(7)).toEqual(sample(7));
  for (const [index, series] of sample(8).entries()) expect(series).not.toEqual(sample(7)[index]);
});

describe.each([1, 2])("a year of seed %i", (seed) => {
  const world = createWorld(seed, ZONE);

  it("has a price spread worth a battery's losses on every day, and a few negative prices", () => {
    const days = daysOfYear.map((dayMs) => through(dayMs, world.importPrice));
    expect(Math.min(...days.map((prices) => Math.max(...prices) - Math.min(...prices)))).toBeGreaterThan(0.15);
    const negativeShare = days.flat().filter((price) => price < 0).length / days.flat().length;
    expect(negativeShare).toBeGreaterThan(0);
    expect(negativeShare).toBeLessThan(0.02);
  });

  it("has more sun than load in summer, less in winter, and none at midnight", () => {
    const surplusKwh = (days: number[]) =>
      sum(days.map((dayMs) => dayKwh(dayMs, world.solarW) - dayKwh(dayMs, world.loadW)));
    expect(surplusKwh(daysOfYear.slice(150, 210))).toBeGreaterThan(0);
    expect(surplusKwh(daysOfYear.slice(320))).toBeLessThan(0);
    expect(sum(daysOfYear.map((dayMs) => world.solarW(dayMs) + world.solarW(dayMs + HOUR_MS)))).toBe(0);
  });

  it("has a solar forecast that errs, but is of use", () => {
    const errorKwh = sum(
      daysOfYear.map((dayMs) => Math.abs(dayKwh(dayMs, world.solarForecastW) - dayKwh(dayMs, world.solarW))),
    );
    const share = errorKwh / sum(daysOfYear.map((dayMs) => dayKwh(dayMs, world.solarW)));
    expect(share).toBeGreaterThan(0.05);
    expect(share).toBeLessThan(0.3);
  });
});
