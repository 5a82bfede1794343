import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBand } from "../../src/core/tariff/band-text.ts";
import { parseOptions } from "../../src/options/load.ts";

const tariff = (typed) => parseOptions({ tariff: typed }).tariff;
const band = (text: string) => tariff({ network_charges: [text] }).network_charges[0];

test.each([
  "mon-fri 7:00-22:00 0,32",
  "  Mon - Fri  07:00 – 22:00   0.32 ",
  "Monday to Friday 7am-10pm 32ct",
  "Mo-Fr 7-22 Uhr 32 ct/kWh",
  "Mo.-Fr.: 07.00 bis 22.00 = 0,32 €/kWh",
  "weekdays 07:00:00-21:59 €0.32",
  "mon, tue, wed,thu, fri 7h-22h: .32",
  "mon-fri, 7:00-22:00, 0,32",
  "mon-fri;7:00-22:00;0,32",
])("%j is working days from 7 to 22 at 0.32", (text) => {
  expect(band(text)).toMatchObject({
    weekdays: [1, 2, 3, 4, 5],
    fromMinute: 420,
    untilMinute: 1320,
    pricePerKwh: 0.32,
  });
});

test("a band may leave out its hours, name months, wrap around and be negative", () => {
  expect(band("nov-feb fri-mon -0,05")).toMatchObject({
    months: [1, 2, 11, 12],
    weekdays: [1, 5, 6, 7],
    fromMinute: 0,
    untilMinute: 1440,
    pricePerKwh: -0.05,
  });
  expect(band("0:00-6:00 -0.05").pricePerKwh).toBe(-0.05);
});

test.each([
  ["mon-fri 7:00-22:00", "days, hours and then a price"],
  ["mon-fri 7-22", "days, hours and then a price"],
  ["mon-fry 7:00-22:00 0.3", '"mon-fry" is no weekday'],
  ["7:00-25:00 0.3", "no clock shows"],
  ["4-9pm 0.3", "both times need am or pm"],
  ["7:03-22:00 0.3", "steps of five minutes"],
  ["7:00-22:00 300 EUR/MWh", "no price per kWh"],
])("%j is refused with its cause", (text, cause) => {
  expect(() => band(text)).toThrow(cause);
});

test.each([
  [{ time_of_use: ["mon-fri 0.3"] }, "Saturday 00:00 in January has no price"],
  [{ network_charges: ["6:00-12:00 0.1", "11:00-14:00 0.2"] }, '"6:00-12:00 0.1" overlaps "11:00-14:00 0.2"'],
  [{ network_charges: ["6:00-12:00 0.1", "6:00-12:00 0.2"] }, "overlaps"],
  [{ price_entity: "sensor.price", fixed_price_per_kwh: 0.3 }, "must be empty while tariff.price_entity is set"],
  [{ export_factor: 1, export_price_per_kwh: 0 }, "must be empty while tariff.export_factor is set"],
  [{ vat_percent: "0,19" }, "tariff.vat_percent"],
  [{ price_unit: "cents" }, '"ct/kWh"'],
])("%j is refused with its cause", (typed, cause) => {
  expect(() => tariff(typed)).toThrow(cause);
});

test("any line gives a band with a finite price, or a reason", () => {
  const word = fc.constantFrom(
    "mon",
    "-",
    " ",
    ":",
    "7",
    "00",
    "24",
    "pm",
    ",",
    ".",
    "€",
    "ct",
    "jun",
    "to",
    "9".repeat(400),
  );
  const property = fc.property(fc.array(word, { maxLength: 12 }), (words) => {
    const parsed = parseBand(words.join(""));
    return typeof parsed === "string" || Number.isFinite(parsed.pricePerKwh);
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

test("a band that is written as keys and values is answered with an example", () => {
  const time_of_use = [{ start: "7:00", end: "22:00", price: 0.3 }];
  expect(() => parseOptions({ tariff: { time_of_use } })).toThrow('such as "mon-fri 7:00-22:00 0.32", on one line');
});
