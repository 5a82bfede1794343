import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { speech } from "../../src/core/language/speech.ts";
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

test("a 16:00 peak after the clocks go back is spoken as 16:00", () => {
  const say = speech({ timeZone: "Europe/London", currency: "GBP", language: "en" }, Date.parse("2026-10-24T23:10Z"));
  expect(say.time(Date.parse("2026-10-25T16:00Z"))).toBe("16:00");
  expect(say.time(Date.parse("2026-10-26T06:00Z"))).toBe("06:00 tomorrow");
  expect(say.fixedTime(Date.parse("2026-10-26T06:00Z"))).toBe("06:00 on 26 October");
});

test("the two 01:00s of that night are spoken apart", () => {
  const say = speech({ timeZone: "Europe/London", currency: "GBP", language: "en" }, Date.parse("2026-10-24T23:10Z"));
  expect(say.span(Date.parse("2026-10-25T00:45:30Z"), Date.parse("2026-10-25T01:00Z"))).toBe(
    "from 01:45 to 01:00 after the clock change",
  );
});

test.each([
  ["en", "from 23:00 to midnight", "tomorrow from 02:00 to 04:00", "06:00 on 2 January 2027"],
  ["de", "von 23:00 bis Mitternacht", "morgen von 02:00 bis 04:00", "06:00 am 2. Januar 2027"],
])("days are spoken in %s as people say them", (language, tonight, tomorrow, nextYear) => {
  const say = speech({ timeZone: "UTC", currency: "EUR", language }, Date.parse("2026-12-30T12:00Z"));
  expect(say.span(Date.parse("2026-12-30T23:00Z"), Date.parse("2026-12-31T00:00Z"))).toBe(tonight);
  expect(say.span(Date.parse("2026-12-31T02:00Z"), Date.parse("2026-12-31T04:00Z"))).toBe(tomorrow);
  expect(say.time(Date.parse("2027-01-02T06:00Z"))).toBe(nextYear);
});

test.each([
  ["en", "EUR", "€0.253 per kWh", "3.2 kW"],
  ["de", "EUR", "0,253\u00a0€ pro kWh", "3,2 kW"],
  ["en", "JPY", "¥0.253 per kWh", "3.2 kW"],
  ["en", "KWD", "KWD\u00a00.253 per kWh", "3.2 kW"],
])("quantities are spoken in %s with %s", (language, currency, price, power) => {
  const say = speech({ timeZone: "UTC", currency, language }, 0);
  expect([say.price(0.2531), say.power(3240), say.energy(800)]).toEqual([price, power, "800 Wh"]);
  expect(say.money(-0.001)).not.toContain("-");
});
