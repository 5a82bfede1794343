import { describe, expect, test } from "vitest";
import { startOfLocalDay } from "../../../src/core/local-time.ts";
import { HOUR_MS } from "../../../src/core/time.ts";
import { readPriceResponse, readPrices } from "../../../src/homeassistant/prices/read.ts";
import { readSolar } from "../../../src/homeassistant/solar/read.ts";
import {
  PRICE_ATTRIBUTES,
  PRICE_DAYS,
  PRICE_RESPONSES,
  rowsFrom,
  SOLAR_PAYLOADS,
} from "../../support/source-payloads.ts";

const price = (index: number) => (((index * 7) % 23) - 3) / 100;
const energyWh = (index: number) => ((index * 7) % 23) * 50;

const readers = (writers, read, valueFor) =>
  Object.entries(writers).map(([name, write]) => ({ name, write, read, valueFor }));

const TIMED = [
  ...readers(PRICE_ATTRIBUTES, readPrices, price),
  ...readers(PRICE_RESPONSES, (payload) => readPriceResponse(payload, []), price),
  ...readers(SOLAR_PAYLOADS, readSolar, energyWh),
];

const DAYS = [
  { date: "2026-12-25", timeZone: "Europe/Berlin", hours: 24 },
  { date: "2026-10-25", timeZone: "Europe/Madrid", hours: 25 },
  { date: "2027-03-28", timeZone: "Europe/Berlin", hours: 23 },
  { date: "2026-04-05", timeZone: "Australia/Adelaide", hours: 25 },
];

function dayOf({ write, read, valueFor }, { date, timeZone, hours }, stepMs = HOUR_MS) {
  const startMs = startOfLocalDay(Date.parse(`${date}T10:00Z`), timeZone);
  const values = Array.from({ length: (hours * HOUR_MS) / stepMs }, (_, index) => valueFor(index));
  const readBack = (rows) => read({ fields: write(rows, timeZone), timeZone, writtenAtMs: startMs + 2000 }).rows;
  return { rows: rowsFrom(startMs, values, stepMs), readBack };
}

describe.each([...TIMED, ...readers(PRICE_DAYS, readPrices, price)])("$name", (reader) => {
  test.each(DAYS)("gives back the $hours hours of $date in $timeZone, with zero and negative prices", (day) => {
    const { rows, readBack } = dayOf(reader, day);
    expect(readBack(rows)).toEqual(rows);
  });

  test("leaves an unknown value unknown, and its neighbours in place", () => {
    const { rows, readBack } = dayOf(reader, DAYS[0]);
    expect(readBack(rows.with(5, { ...rows[5], value: null }))).toEqual(rows.toSpliced(5, 1));
  });
});

describe.each(TIMED)("$name", (reader) => {
  test.each([15, 30])("finds a step of %i minutes by itself", (minutes) => {
    const { rows, readBack } = dayOf(reader, DAYS[1], minutes * 60_000);
    expect(readBack(rows)).toEqual(rows);
  });

  test.each([1, 9, 94])("neither stretches nor shifts a row into a gap at quarter %i", (index) => {
    const { rows, readBack } = dayOf(reader, DAYS[0], HOUR_MS / 4);
    expect(readBack(rows.toSpliced(index, 1))).toEqual(rows.toSpliced(index, 1));
  });

  test("sorts its rows, and counts a repeated one once", () => {
    const { rows, readBack } = dayOf(reader, DAYS[0]);
    expect(readBack([...rows.toReversed(), rows[3], rows[23]])).toEqual(rows);
  });

  test("drops a row from an absurd year", () => {
    const { rows, readBack } = dayOf(reader, DAYS[0]);
    expect(readBack([...rows, ...rowsFrom("9999-01-01T00:00Z", [1])])).toEqual(rows);
  });
});
