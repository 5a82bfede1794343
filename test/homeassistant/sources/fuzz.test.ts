import fc from "fast-check";
import { expect, test } from "vitest";
import { readPriceResponse, readPrices } from "../../../src/homeassistant/prices/read.ts";
import { withNights } from "../../../src/homeassistant/solar/nights.ts";
import { readSolar } from "../../../src/homeassistant/solar/read.ts";
import { OwnerError } from "../../../src/runtime/owner-error.ts";
import {
  PRICE_ATTRIBUTES,
  PRICE_DAYS,
  PRICE_RESPONSES,
  rowsFrom,
  SOLAR_PAYLOADS,
} from "../../support/source-payloads.ts";

const RUNS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 600) };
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

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.double(),
  fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
  fc.integer({ min: 0, max: 200_000 }).map((second) => new Date(rows[0].startMs + second * 1000).toISOString()),
  fc.constantFrom(
    null,
    "",
    "unavailable",
    "2026-02-30T00:00",
    "2099-12-31T23:59:59Z",
    "2000-01-01 0:00",
    1e308,
    1798153200,
    "[",
    "__proto__",
  ),
);

function places(value, found = []) {
  for (const key of typeof value === "object" && value !== null ? Object.keys(value) : []) {
    found.push([value, key]);
    places(value[key], found);
  }
  return found;
}

function damaged(write, blows) {
  const fields = JSON.parse(JSON.stringify(write(rows, timeZone)));
  for (const [where, how, value] of blows) {
    const all = places(fields);
    const [parent, key] = all[where % all.length] ?? [{}, ""];
    const old = parent[key];
    if (how === "replace" || Array.isArray(parent)) parent[key] = structuredClone(value);
    else delete parent[key];
    if (how === "rename" && typeof value === "string" && value !== "__proto__") parent[value] = old;
  }
  return fields;
}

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
  const blows = fc.array(fc.tuple(fc.nat(), fc.constantFrom("replace", "rename", "remove"), junk), { maxLength: 12 });
  let readings = 0;
  const property = fc.property(fc.constantFrom(...WRITERS), blows, (write, damage) => {
    const fields = damaged(write, damage);
    const found = READERS.flatMap((read) => outcome(read, fields) ?? []);
    readings += found.length;
    return found.every(({ rows, low = [], high = [] }) => [rows, low, high].every((layer) => layer.every(isSound)));
  });
  fc.assert(property, RUNS);
  expect(readings).toBeGreaterThan(RUNS.numRuns / 2);
});
