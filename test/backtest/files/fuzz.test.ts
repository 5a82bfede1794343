import fc from "fast-check";
import { expect, test } from "vitest";
import { readHistory } from "../../../src/backtest/files/history.ts";
import { readSetup } from "../../../src/backtest/files/setup.ts";
import { scoreOf } from "../../../src/backtest/score.ts";
import { OwnerError } from "../../../src/runtime/owner-error.ts";
import { blowsFrom, damaged, notFiniteIn } from "../../support/fuzzing.ts";
import { historyCsv, historySlots, SETUP } from "../../support/history-file.ts";

const SLOTS = historySlots("2026-10-01T00:00:00Z", 29);
const SCORED_SLOTS = 4;

/** Reads both files, and replays their last hours. Returns what came of it. */
function scoredOrRefused(setup, csv) {
  try {
    const home = readSetup(setup);
    const history = readHistory(csv, home.timeZone);
    const score = scoreOf({ ...home, ...history, firstScored: history.slots.length - SCORED_SLOTS }, () => {});
    expect(notFiniteIn(score)).toEqual([]);
    return "scored";
  } catch (error) {
    if (!(error instanceof OwnerError)) throw error;
    return "refused";
  }
}

test("a damaged description of the home gives a finite score or a message for the owner", () => {
  const csv = historyCsv(SLOTS);
  const blows = fc.sample(blowsFrom(SLOTS[0].startMs, 2), { seed: 8, numRuns: 80 });
  const outcomes = blows.map((damage) => scoredOrRefused(damaged(SETUP, damage), csv));
  expect(new Set(outcomes)).toEqual(new Set(["scored", "refused"]));
});

test("absurd figures in a history give a finite score or a message for the owner", () => {
  const edit = fc.tuple(
    fc.integer({ min: -2 * SCORED_SLOTS, max: -1 }),
    fc.constantFrom("loadWh", "solarWh", "solarForecastWh", "importPrice", "exportPrice"),
    fc.constantFrom(0, -1, 1e-300, 999_999, -999_999, 1e9, 1e300, Number.NaN),
  );
  const outcomes = fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 8, numRuns: 40 }).map((edits) => {
    const slots = edits.reduce((all, [at, column, value]) => all.with(at, { ...all.at(at), [column]: value }), SLOTS);
    return scoredOrRefused(SETUP, historyCsv(slots));
  });
  expect(new Set(outcomes)).toEqual(new Set(["scored", "refused"]));
});
