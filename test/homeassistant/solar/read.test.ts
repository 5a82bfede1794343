import { describe, expect, test } from "vitest";
import { localClock } from "../../../src/core/local-time.ts";
import { HOUR_MS } from "../../../src/core/time.ts";
import { withNights } from "../../../src/homeassistant/solar/nights.ts";
import { readSolar } from "../../../src/homeassistant/solar/read.ts";
import { rowsFrom, SOLAR_PAYLOADS } from "../../support/source-payloads.ts";

const timeZone = "Europe/Berlin";
const read = (fields) => readSolar({ fields, timeZone, writtenAtMs: 0 });
const shown = (rows) =>
  rows.map((row) => `${localClock(row.startMs, timeZone)}-${localClock(row.endMs, timeZone)} ${row.value}`);
const lit = (fields) => shown(read(fields).rows.filter((row) => row.value > 0));
const onDay = (date: number, byClock) =>
  Object.fromEntries(Object.entries(byClock).map(([clock, wh]) => [`2026-12-${date}T${clock}+01:00`, wh]));

describe("Forecast.Solar", () => {
  const BY_END = { "08:40:11": 0, "09:00:00": 30, "10:00:00": 600, "11:00:00": 400, "11:20:09": 10 };
  const BY_START = { "08:40:11": 30, "09:00:00": 600, "10:00:00": 400, "11:00:00": 10 };
  const DAY = ["08:40-09:00 30", "09:00-10:00 600", "10:00-11:00 400", "11:00-11:20 10"];

  test("keyed by end with no key at sunrise, the first period keeps its energy", () => {
    const { "08:40:11": _sunrise, ...rest } = BY_END;
    expect(lit({ wh_hours: onDay(25, rest) })).toEqual(["08:00-09:00 30", ...DAY.slice(1)]);
  });

  test("keyed by end, two days stay in place", () => {
    expect(lit({ wh_hours: { ...onDay(25, BY_END), ...onDay(26, BY_END) } })).toEqual([...DAY, ...DAY]);
  });

  test("keyed by end, a zero at midnight after the last sunset does not shift the curve", () => {
    expect(lit({ wh_hours: { ...onDay(25, BY_END), ...onDay(26, { "00:00:00": 0 }) } })).toEqual(DAY);
  });

  test("keyed by end, a sunset on a round minute is still a sunset", () => {
    const wh_hours = onDay(25, { "08:40": 0, "09:00": 30, "10:00": 600, "11:00": 400, "11:20": 10 });
    expect(lit({ wh_hours })).toEqual(DAY);
  });

  test("keyed by start, a sunset key with no energy does not pass for the older form", () => {
    expect(lit({ wh_hours: onDay(25, { ...BY_START, "11:20:09": 0 }) })).toEqual(DAY);
  });

  test("the action's last period ends at the sunset that only its watts have", () => {
    expect(lit({ wh_period: onDay(25, BY_START), watts: onDay(25, BY_END) })).toEqual(DAY);
  });
});

test("Open-Meteo's quarter hours are preferred to its hours", () => {
  const fields = { wh_period: onDay(25, { "10:00": 99 }), wh_period_15m: onDay(25, { "10:00": 20, "10:15": 25 }) };
  expect(lit(fields)).toEqual(["10:00-10:15 20", "10:15-10:30 25"]);
});

test("instant watts alone are integrated", () => {
  expect(lit({ watts: onDay(25, { "10:00": 400, "10:15": 800 }) })).toEqual(["10:00-10:15 150"]);
});

test("Solcast's p10 and p90 are read beside its estimate", () => {
  const { low, high } = read(SOLAR_PAYLOADS.Solcast(rowsFrom("2026-12-25T10:00+01:00", [400], HOUR_MS / 2)));
  expect([shown(low), shown(high)]).toEqual([["10:00-10:30 200"], ["10:00-10:30 500"]]);
});

test("negative energy is none, and an impossible amount is unknown", () => {
  expect(shown(read({ wh_hours: onDay(25, { "10:00": -5, "11:00": 9e9 }) }).rows)).toEqual(["10:00-11:00 0"]);
});

test("the hours before dawn and after dusk are zero, and a hole at noon stays unknown", () => {
  const reading = read({ wh_hours: onDay(25, { "09:00": 10, "10:00": 900, "12:00": 800, "13:00": 20 }) });
  expect(shown(withNights(reading, { timeZone, writtenAtMs: 0 }).rows)).toEqual([
    ...["00:00-09:00 0", "09:00-10:00 10", "10:00-11:00 900"],
    ...["12:00-13:00 800", "13:00-14:00 20", "14:00-00:00 0"],
  ]);
});

test("a rolling forecast that starts at dusk does not zero the day that has passed", () => {
  const reading = read({ wh_hours: { ...onDay(25, { "16:00": 10 }), ...onDay(26, { "12:00": 900 }) } });
  const writtenAtMs = Date.parse("2026-12-25T16:05+01:00");
  expect(shown(withNights(reading, { timeZone, writtenAtMs }).rows)[0]).toBe("16:00-17:00 10");
});

test("a forecast that breaks off in full sun is not continued with zeros", () => {
  const reading = read({ wh_hours: onDay(25, { "09:00": 10, "10:00": 900 }) });
  expect(shown(withNights(reading, { timeZone, writtenAtMs: 0 }).rows).at(-1)).toBe("10:00-11:00 900");
});

test("a template's lists are joined if they are days, and refused if they may be roofs", () => {
  const list = (date: number) => [{ period_start: `2026-12-${date}T12:00+01:00`, pv_estimate: 2 }];
  expect(lit({ today: list(25), tomorrow: list(26) })).toEqual(["12:00-12:30 1000", "12:00-12:30 1000"]);
  expect(() => read({ east: list(25), west: list(25) })).toThrow('"east" and "west" forecast the same times');
});
