import { expect, it } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { decisionSteadier } from "../../../src/operations/entities/steady-decision.ts";

const decision = (storedValuePerKwh, { mode = "hold", importPrice = 0.25 } = {}) => ({
  command: { mode, powerW: 0 },
  reason: "saving_for_later",
  untilMs: null,
  grounds: { importPrice, storedValuePerKwh },
});

it.each([
  ["keeps its figures within the quarter hour", decision(0.41), 14, 0.4],
  ["takes new figures in the next quarter hour", decision(0.41), 15, 0.41],
  ["takes new figures with a new mode", decision(0.41, { mode: "self_consumption" }), 1, 0.41],
  ["takes new figures with a new price", decision(0.41, { importPrice: 0.3 }), 1, 0.41],
])("the decision that entities show %s", (_behaviour, later, minute, shown) => {
  const steady = decisionSteadier();
  steady(decision(0.4), 0);
  expect(steady(later, minute * MINUTE_MS).grounds.storedValuePerKwh).toBe(shown);
});
