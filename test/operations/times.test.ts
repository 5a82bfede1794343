import { expect, test } from "vitest";
import { readTime } from "../../src/operations/times.ts";

const call = { nowMs: Date.parse("2026-03-10T11:00Z"), locale: { timeZone: "Europe/Berlin" } };

test.each([
  ["18:00", "future", "2026-03-10T17:00Z"],
  [" 7:00 ", "future", "2026-03-11T06:00Z"],
  ["18:00", "past", "2026-03-09T17:00Z"],
  ["6 PM", "future", "2026-03-10T17:00Z"],
  ["12:30am", "future", "2026-03-10T23:30Z"],
  ["Tomorrow 18:00", "future", "2026-03-11T17:00Z"],
  ["24:00", "future", "2026-03-10T23:00Z"],
  ["2026-03-29 7:30", "future", "2026-03-29T05:30Z"],
  ["2026-03-01T18:00:00.000Z", "past", "2026-03-01T18:00Z"],
  ["2026-03-01T18:00-05:00", "past", "2026-03-01T23:00Z"],
  ["1773140400000", "past", "2026-03-10T11:00Z"],
])("%j is read as the nearest %s time", (text, nearest, expected) => {
  expect(readTime("by", text, nearest, call)).toBe(Date.parse(expected));
});

test.each(["", "18", "25:00", "18:61", "13 pm", "soon", "01/02/2026", "2026-02-30 10:00", "1773140400"])(
  "%j is refused with examples",
  (text) => {
    expect(readTime("by", text, "future", call)).toMatchObject({
      code: "validation.input",
      reason: expect.stringContaining('"18:00"'),
    });
  },
);
