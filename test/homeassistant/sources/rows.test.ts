import fc from "fast-check";
import { expect, test } from "vitest";
import { resample } from "../../../src/core/series.ts";
import { HOUR_MS } from "../../../src/core/time.ts";
import { withoutOverlaps } from "../../../src/homeassistant/sources/rows.ts";

test("of overlapping rows, each hour gets the value of the one that began last", () => {
  const row = fc.tuple(fc.nat(20), fc.integer({ min: 1, max: 10 }), fc.nat(99));
  const property = fc.property(fc.array(row, { minLength: 1 }), (drawn) => {
    const given = drawn.map(([hour, hours, value]) => ({
      startMs: hour * HOUR_MS,
      endMs: (hour + hours) * HOUR_MS,
      value,
    }));
    const { startMs, values } = resample(withoutOverlaps(given), HOUR_MS, "rate");
    const winnerAt = (timeMs: number) =>
      given
        .filter((one) => one.startMs <= timeMs && timeMs < one.endMs)
        .sort((one, other) => one.startMs - other.startMs || other.endMs - one.endMs)
        .at(-1);
    expect(values).toEqual(values.map((_, hour) => winnerAt(startMs + hour * HOUR_MS)?.value ?? null));
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
