import { expect, test } from "vitest";
import { nextAt } from "../../src/web/pages/control/moments.ts";

test.each([
  ["2027-01-12T12:00", "18:00", undefined, "2027-01-12T18:00"],
  ["2026-12-31T18:00", "18:00", undefined, "2027-01-01T18:00"],
  ["2027-03-23T12:00", "20:00", 0, "2027-03-28T20:00"],
  ["2027-01-17T19:59", "20:00", 0, "2027-01-17T20:00"],
  ["2027-01-17T20:00", "20:00", 0, "2027-01-24T20:00"],
])("after %s, the next %s (weekday %s) is %s", (now, clock, weekday, expected) => {
  expect(nextAt(now, clock, weekday)).toBe(expected);
});
