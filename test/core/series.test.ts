import { expect, test } from "vitest";
import { knownUntilMs, resample, valueAt } from "../../src/core/series.ts";
import { MINUTE_MS } from "../../src/core/time.ts";

const row = (fromMinute, toMinute, value) => ({ startMs: fromMinute * MINUTE_MS, endMs: toMinute * MINUTE_MS, value });

test("a price is repeated over shorter slots, and energy is shared out", () => {
  expect(resample([row(0, 60, 400)], 15 * MINUTE_MS, "rate").values).toEqual([400, 400, 400, 400]);
  expect(resample([row(0, 60, 400)], 15 * MINUTE_MS, "amount").values).toEqual([100, 100, 100, 100]);
});

test("prices of unequal lengths are averaged by time", () => {
  expect(resample([row(0, 15, 0.4), row(15, 60, 0.2)], 60 * MINUTE_MS, "rate").values[0]).toBeCloseTo(0.25);
});

test("a gap stays unknown and shifts nothing", () => {
  const series = resample([row(120, 180, 3), row(0, 60, 1)], 60 * MINUTE_MS, "rate");
  expect(series.values).toEqual([1, null, 3]);
  expect([valueAt(series, -1), valueAt(series, 179 * MINUTE_MS), valueAt(series, 180 * MINUTE_MS)]).toEqual([
    null,
    3,
    null,
  ]);
  expect(knownUntilMs(series)).toBe(180 * MINUTE_MS);
});
