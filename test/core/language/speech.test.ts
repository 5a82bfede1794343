import { expect, test } from "vitest";
import { speech } from "../../../src/core/language/speech.ts";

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
