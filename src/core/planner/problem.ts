import { type Site, storedWhAt } from "../battery.ts";
import type { Future } from "../forecast/types.ts";
import { sumOf } from "../numbers.ts";
import { surchargeFor } from "./pace.ts";
import { joined, type Stage, slotStages } from "./stages.ts";
import { type Target, targetsOf } from "./targets.ts";
import type { PlanRequest } from "./types.ts";

/** A request, worked out over time. */
export interface Problem extends Site {
  futures: readonly Future[];
  slots: readonly Stage[];
  stages: readonly Stage[];
  targets: readonly Target[];
  storedWh: number;
  /** A typical price. Every sum of money in the planner is a multiple of it, so the currency does not matter. */
  priceScale: number;
  /** What a kWh left at the end of the horizon is worth. */
  endValuePerKwh: number;
  /** On the price of a new command, after too many of them. */
  surcharge: number;
}

export function problemOf(request: PlanRequest): Problem {
  const { battery, rules, forecast } = request;
  const slots = slotStages(request);
  const targets = targetsOf(request);
  const prices = sumOf(slots, (slot) => Math.max(Math.abs(slot.importPrice), Math.abs(slot.exportPrice)));
  // Where everything is free, any scale does.
  const priceScale = prices / slots.length + battery.wearCostPerKwh || 1;
  const lowestPrice = slots.reduce((lowest, slot) => Math.min(lowest, slot.importPrice), Infinity);
  return {
    battery,
    rules,
    futures: forecast.futures,
    slots,
    stages: joined(slots, targets, priceScale),
    targets,
    storedWh: storedWhAt(battery, request.socPercent),
    priceScale,
    endValuePerKwh: Math.max(0, (lowestPrice - battery.wearCostPerKwh) * battery.dischargeEfficiency),
    surcharge: surchargeFor(request.excessCommands ?? 0),
  };
}
