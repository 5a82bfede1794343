import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { atLocalTime, localStamp, localTime, startOfLocalDay } from "../../src/core/local-time.ts";
import { HOUR_MS } from "../../src/core/time.ts";

const ZONES = [
  "Europe/London",
  "Europe/Berlin",
  "Australia/Sydney",
  "Australia/Lord_Howe",
  "America/Santiago",
  "Asia/Kathmandu",
];

test("local times agree with Temporal, in both directions", () => {
  const quarters = fc.integer({ min: 0, max: 2 * 365 * 96 }).map((quarter) => Date.UTC(2026, 0, 1) + quarter * 900_000);
  fc.assert(
    fc.property(fc.constantFrom(...ZONES), quarters, (zone, timeMs) => {
      const zoned = Temporal.Instant.fromEpochMilliseconds(timeMs).toZonedDateTimeISO(zone);
      const { day, weekday, minuteOfDay } = localTime(timeMs, zone);
      expect([weekday, minuteOfDay]).toEqual([zoned.dayOfWeek, zoned.hour * 60 + zoned.minute]);
      expect(atLocalTime(day, minuteOfDay, zone)).toBe(zoned.toPlainDateTime().toZonedDateTime(zone).epochMilliseconds);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["Europe/London", "2026-10-25T12:00Z", 25],
  ["Europe/Berlin", "2027-03-28T12:00Z", 23],
  ["America/Santiago", "2026-09-06T18:00Z", 23],
])("a day of changing clocks in %s has its real length", (zone, noon, hours) => {
  const timeMs = Date.parse(noon);
  expect(startOfLocalDay(timeMs, zone, 1) - startOfLocalDay(timeMs, zone)).toBe(hours * HOUR_MS);
});

test("a skipped time moves forward, and a repeated one is the first", () => {
  const dayOf = (iso) => localTime(Date.parse(iso), "Europe/Berlin").day;
  expect(localStamp(atLocalTime(dayOf("2027-03-28T12:00Z"), 150, "Europe/Berlin"), "Europe/Berlin")).toBe(
    "2027-03-28 03:30",
  );
  expect(atLocalTime(dayOf("2026-10-25T12:00Z"), 150, "Europe/Berlin")).toBe(Date.parse("2026-10-25T00:30Z"));
});
