import fc from "fast-check";
import { expect, test } from "vitest";
import { readPriceResponse, readPrices } from "../../../src/homeassistant/prices/read.ts";
import { withNights } from "../../../src/homeassistant/solar/nights.ts";
import { readSolar } from "../../../src/homeassistant/solar/read.ts";
import { OwnerError } from "../../../src/runtime/owner-error.ts";
import { blowsFrom, damaged } from "../../support/fuzzing.ts";
import {
  PRICE_ATTRIBUTES,
  PRICE_DAYS,
  PRICE_RESPONSES,
  rowsFrom,
  SOLAR_PAYLOADS,
} from "../../support/source-payloads.ts";

const RUNS = { seed: 4, numRuns: 600 };
const timeZone = "Europe/Berlin";
const rows = rowsFrom(
  "2026-12-24T23:00Z",
  Array.from({ length: 24 }, (_, hour) => hour / 100),
);
const WRITERS = [PRICE_ATTRIBUTES, PRICE_RESPONSES, PRICE_DAYS, SOLAR_PAYLOADS].flatMap(Object.values);

const READERS = [
  readPrices,
  (payload) => readPriceResponse(payload, []),
  (payload) => {
    const reading = readSolar(payload);
    return reading && withNights(reading, payload);
  },
];

function outcome(read, fields) {
  try {
    return read({ fields, timeZone, writtenAtMs: rows[0].startMs });
  } catch (error) {
    if (!(error instanceof OwnerError)) throw error;
    expect(error.message.length).toBeLessThan(1000);
    return null;
  }
}

const isSound = (row, index, all) =>
  [row.startMs, row.endMs, row.value].every(Number.isFinite) &&
  row.startMs < row.endMs &&
  row.startMs >= (all[index - 1]?.endMs ?? 0);

test("a damaged payload gives sound rows or a message, from every reader", () => {
  let readings = 0;
  const property = fc.property(fc.constantFrom(...WRITERS), blowsFrom(rows[0].startMs, 12), (write, damage) => {
    const fields = damaged(write(rows, timeZone), damage);
    const found = READERS.flatMap((read) => outcome(read, fields) ?? []);
    readings += found.length;
    return found.every(({ rows, low = [], high = [] }) => [rows, low, high].every((layer) => layer.every(isSound)));
  });
  fc.assert(property, RUNS);
  expect(readings).toBeGreaterThan(RUNS.numRuns / 2);
});
