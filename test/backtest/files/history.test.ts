import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readHistory } from "../../../src/backtest/files/history.ts";
import { localStamp, utcOffsetMs } from "../../../src/core/local-time.ts";
import { DAY_MS, HOUR_MS } from "../../../src/core/time.ts";
import { OwnerError } from "../../../src/runtime/owner-error.ts";
import { HEADER, historyCsv, historySlots } from "../../support/history-file.ts";

const ZONE = "Europe/Berlin";
const slots = historySlots();
const clean = historyCsv(slots);
const local = (timeMs) => localStamp(timeMs, ZONE);
const inLocale = (tag, options = {}) =>
  new Intl.DateTimeFormat(tag, { timeZone: ZONE, dateStyle: "short", timeStyle: "short", ...options }).format;
const quotedTime = (format) => (timeMs) => `"${format(timeMs)}"`;
const lines = (change) => change(clean.trimEnd().split("\n")).join("\n");
const withRow = (row, change) => lines((all) => all.with(row - 1, change(all[row - 1])));

describe("reading a history", () => {
  it.each(
    Object.entries({
      "as it is specified": clean,
      "with semicolons, decimal commas and dots for thousands": historyCsv(slots, {
        delimiter: ";",
        number: new Intl.NumberFormat("de").format,
      }),
      "with tabs and spaces for thousands": historyCsv(slots, {
        delimiter: "\t",
        number: new Intl.NumberFormat("fr").format,
      }),
      "with quoted thousands": historyCsv(slots, { number: (value) => `"${value.toLocaleString("en")}"` }),
      "with a real minus sign": historyCsv(slots, { number: (value) => String(value).replace("-", "−") }),
      "with Windows line ends": clean.replaceAll("\n", "\r\n"),
      "under title rows": `sep=,\nThe "Smiths, 5" roof\n\n${clean}`,
      "with empty rows, comments and totals": lines((all) => [
        ...all.slice(0, 9),
        "",
        ",,,,,",
        "# moved",
        ...all.slice(9),
        "Total,1,2,3,,",
      ]),
      "with a row of units": lines((all) => all.toSpliced(1, 0, ",Wh,Wh,Wh,EUR/kWh,EUR/kWh")),
      "with a header in words": clean.replace(
        HEADER.join(),
        "Start, Load (Wh),PV Wh,PV-Forecast-Wh,IMPORT PRICE,ExportPrice",
      ),
      "with its columns in another order, and one more": lines((all) =>
        all.map((line) => `x,${line.split(",").reverse()}`),
      ),
      "newest first, in local time": historyCsv(slots.toReversed(), { time: local }),
      "in local time, through the repeated hour": historyCsv(slots, { time: local }),
      "with German dates": historyCsv(slots, { delimiter: ";", time: inLocale("de") }),
      "with British dates": historyCsv(slots, { time: quotedTime(inLocale("en-GB")) }),
      "with American dates": historyCsv(slots, { time: quotedTime(inLocale("en-US")) }),
      "with the names of months": historyCsv(slots, { time: quotedTime(inLocale("en-US", { dateStyle: "medium" })) }),
      "with offsets": historyCsv(slots, { time: (ms) => `${local(ms)}:00+0${utcOffsetMs(ms, ZONE) / HOUR_MS}:00` }),
      "with epoch seconds": historyCsv(slots, { time: (ms) => ms / 1000 }),
      "with a spreadsheet's day numbers": historyCsv(slots, {
        time: (ms) => ((ms + utcOffsetMs(ms, ZONE)) / DAY_MS + 25_569).toFixed(6),
      }),
    }),
  )("gives the same slots %s", (_, text) => {
    expect(readHistory(text, ZONE)).toEqual({ slotMs: HOUR_MS, slots });
  });

  it("reads local times through the skipped hour", () => {
    const spring = historySlots("2026-03-10T00:00:00Z");
    expect(readHistory(historyCsv(spring, { time: local }), ZONE).slots).toEqual(spring);
  });

  it("takes an empty solar forecast as unknown", () => {
    const text = withRow(2, (line) => line.replace(",0,0,", ",0,,"));
    expect(readHistory(text, ZONE).slots[0].solarForecastWh).toBeNull();
  });

  it.each(
    [
      ["", "No header"],
      [HEADER.join(), "no two rows"],
      [clean.replace("pv_wh", "sun"), "Row 1: the column pv_wh is missing"],
      [clean.replace("export_price", "export_price,Load Wh"), "Row 1: the column load_wh is there twice"],
      [withRow(7, (line) => line.replace("400.5", "n/a")), 'Row 7: load_wh is "n/a", which is not a number'],
      [withRow(7, (line) => line.replace("400.5", "")), "Row 7: load_wh is empty"],
      [withRow(7, (line) => line.replace("400.5", "1e99")), 'Row 7: load_wh is "1e99", which is too large'],
      [withRow(7, (line) => line.replace("400.5", "400,5")), "Row 7: it has 7 cells"],
      [withRow(7, (line) => line.replace("400.5", '"400.5')), "Row 7: a quote is never closed"],
      [withRow(7, (line) => line.replace("10-01", "02-30")), "Row 7: start is"],
      [lines((all) => all.toSpliced(6, 1)), "Row 7: it starts 120 minutes after row 6, not 60"],
      [lines((all) => all.toSpliced(6, 0, all[5])), "Row 7: it has the same time as row 6"],
      [lines((all) => all.filter((_, index) => index % 2 === 0)), "120 minutes apart"],
      [historyCsv(slots.slice(0, 28 * 24)), "Give more than 28 days"],
      [historyCsv(slots, { delimiter: ";", number: () => "1.234" }), "which may be 1.234 or 1234"],
      [historyCsv(historySlots("2026-03-10T00:00:00Z")).replaceAll("Z", ""), "does not exist in Europe/Berlin"],
    ].map(([text, message]) => [message, text]),
  )("says: %s", (message, text) => {
    expect(() => readHistory(text, ZONE)).toThrow(message);
  });

  it("answers any damage with whole slots or a message for the owner", () => {
    const junk = fc.oneof(fc.string({ unit: "binary", maxLength: 6 }), fc.constantFrom(...'",;\n\r-.:09eZ'));
    const edit = fc.tuple(fc.oneof(fc.nat(200), fc.nat(clean.length)), fc.nat(12), junk);
    const check = (edits) => {
      const text = edits.reduce((sofar, [at, cut, put]) => sofar.slice(0, at) + put + sofar.slice(at + cut), clean);
      let read = [];
      try {
        read = readHistory(text, ZONE).slots;
      } catch (error) {
        expect(error).toBeInstanceOf(OwnerError);
        expect(error.message).not.toMatch(/\p{Cc}/u);
      }
      expect(read.every((slot, index) => slot.startMs === read[0].startMs + index * HOUR_MS)).toBe(true);
      expect(read.flatMap(Object.values).every((value) => value === null || Number.isFinite(value))).toBe(true);
    };
    fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), check), { seed: 7, numRuns: 80 });
  });
});
