import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../../src/core/time.ts";
import { readPriceResponse, readPrices } from "../../../src/homeassistant/prices/read.ts";
import {
  amberRunningInterval,
  PRICE_ATTRIBUTES,
  PRICE_DAYS,
  PRICE_RESPONSES,
  rowsFrom,
} from "../../support/source-payloads.ts";

const MIDNIGHT = "2026-12-25T00:00+01:00";
const payload = (fields, written = MIDNIGHT) => ({
  fields,
  timeZone: "Europe/Berlin",
  writtenAtMs: Date.parse(written),
});
const read = (fields, written?) => readPrices(payload({ unit_of_measurement: "EUR/kWh", ...fields }, written))?.rows;
const hours = (count: number) => Array.from({ length: count }, (_, hour) => hour / 100);

test.each([
  ["EUR/kWh", 0.25],
  ["kr./kWh", 0.25],
  ["A$/kWh", 0.25],
  ["zł/kWh", 0.25],
  ["GBP/kWh", 0.25],
  ["GBp/kWh", 25],
  ["ct/kWh", 25],
  ["€ct/kWh", 25],
  ["Cent per kWh", 25],
  ["Øre/kWh", 25],
  ["ore/kWh", 25],
  ["snt/kWh", 25],
  ["p/kWh", 25],
  ["Rp./kWh", 25],
  ["EUR/MWh", 250],
  ["c/MWh", 25_000],
  ["EUR/Wh", 0.00025],
])("in %s, %d is 0.25 per kWh", (unit, price) => {
  expect(read({ prices: [{ start: MIDNIGHT, price }], unit_of_measurement: unit })).toEqual(rowsFrom(MIDNIGHT, [0.25]));
});

test.each([undefined, "EUR", "kWh", "EUR/m³", "g/kWh", "CO2/kWh"])(
  "with the unit %s, the message asks for one",
  (unit) => {
    expect(() => read({ prices: [{ start: MIDNIGHT, price: 25 }], unit_of_measurement: unit })).toThrow(
      "tariff.price_unit",
    );
  },
);

test("hours today and quarters tomorrow in one list keep their own lengths", () => {
  const rows = [
    ...rowsFrom("2026-12-25T21:00+01:00", hours(3)),
    ...rowsFrom("2026-12-26T00:00+01:00", hours(4), HOUR_MS / 4),
  ];
  expect(read(PRICE_RESPONSES.energyzero(rows))).toEqual(rows);
});

test("a list of the times at which a tariff changes runs from each to the next", () => {
  const prices = ["00:00", "07:00", "22:00"].map((clock, price) => ({ time: `2026-12-25 ${clock}`, price }));
  expect(
    read({ prices })
      .map((row) => (row.endMs - row.startMs) / HOUR_MS)
      .slice(0, 2),
  ).toEqual([7, 15]);
});

test("times with no offset are local, and the hour that comes twice in autumn is two hours", () => {
  const prices = ["01", "02", "02", "03"].map((hour, price) => ({ time: `2026-10-25 ${hour}:00:00`, price }));
  expect(read({ prices })).toEqual(rowsFrom("2026-10-25T01:00+02:00", [0, 1, 2, 3]));
});

test("a short row inside a long one replaces only its own time", () => {
  const [long, short] = [rowsFrom(MIDNIGHT, [0.3], 3 * HOUR_MS), rowsFrom("2026-12-25T01:00+01:00", [0.1])];
  expect(read(PRICE_ATTRIBUTES.Octopus([...short, ...long]))).toEqual(rowsFrom(MIDNIGHT, [0.3, 0.1, 0.3]));
});

test("Amber's price sensor gives the running interval", () => {
  const rows = rowsFrom(MIDNIGHT, [0.21], 5 * MINUTE_MS);
  expect(read(amberRunningInterval(rows[0]))).toEqual(rows);
});

test("a bare list that does not fit its day is refused, never stretched", () => {
  expect(() => read({ today: hours(24) }, "2026-10-25T09:00Z")).toThrow("do not fit the 25 hours of 2026-10-25");
});

test("bare lists go on into tomorrow, but not with a part of it", () => {
  expect(read({ today: hours(24), tomorrow: hours(96) })).toHaveLength(120);
  expect(read({ today: hours(24), tomorrow: hours(4) })).toHaveLength(24);
});

test("PVPC's next day is placed after today", () => {
  const fields = { ...PRICE_DAYS.PVPC(rowsFrom(MIDNIGHT, hours(24)), "Europe/Berlin"), price_next_day_00h: 0.5 };
  expect(read(fields)).toEqual(rowsFrom(MIDNIGHT, [...hours(24), 0.5]));
});

test.each([
  { prices: [{ message: "No prices for tomorrow." }] },
  { prices: [{ error: "Failed" }] },
  { rates: [] },
  { rates: null },
  { event_types: ["octopus_energy_electricity_next_day_rates"], event_type: null },
  { rates: { start_utc: null, deltas_in_minutes: [], values: [] } },
  { raw_today: [], raw_tomorrow: null, today: [], tomorrow: null },
])("%j is no prices, and no error", (fields) => {
  expect(read(fields)).toEqual([]);
});

test("attributes with no series are not taken for one", () => {
  expect(read({ price_position: 3, max_price: 0.4, options: ["low", "high"] })).toBeUndefined();
});

test("two lists that disagree are a question, not a guess", () => {
  const list = (price: number) => [{ start: MIDNIGHT, price }];
  expect(() => read({ buy: list(0.3), sell: list(0.1) })).toThrow('"buy" and "sell" give different prices');
});

test("times that cannot be read are quoted in the message", () => {
  expect(() => read({ prices: [{ start: "01/02/2026 07:00", price: 1 }] })).toThrow('"01/02/2026 07:00" is not a date');
});

test("of several Tibber homes the named one is read, and without a name the owner is asked", () => {
  const home = (price: number) => [{ start_time: MIDNIGHT, price }];
  const reply = payload({ prices: { Flat: home(0.3), Cabin: home(0.2) } });
  expect(readPriceResponse(reply, ["cabin"]).rows[0].value).toBe(0.2);
  expect(readPriceResponse(reply, ["Cabin Electricity price"]).rows[0].value).toBe(0.2);
  expect(() => readPriceResponse(reply, [])).toThrow('"Flat" and "Cabin"');
});

test.each([
  ["prices", "prices_tomorrow"],
  ["data", "tomorrow"],
  ["rates", "raw_tomorrow"],
])("today's prices in %s are not hidden by %s", (today, tomorrow) => {
  const next = "2026-12-26T00:00+01:00";
  const rows = read({ [today]: [{ start: MIDNIGHT, price: 0.1 }], [tomorrow]: [{ start: next, price: 0.2 }] });
  expect(rows).toEqual([...rowsFrom(MIDNIGHT, [0.1]), ...rowsFrom(next, [0.2])]);
});

test("a list of today's cheapest hours does not hide the list of all prices", () => {
  const { prices } = PRICE_ATTRIBUTES["Frank Energie"](rowsFrom(MIDNIGHT, hours(24)));
  expect(read({ cheapest_today: prices.slice(0, 3), prices })).toHaveLength(24);
});
