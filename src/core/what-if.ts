import { type HouseRequest, planInPhases } from "./fleet/plan-house.ts";
import { forecastFrom } from "./forecast-views.ts";
import type { ChargeGoal } from "./house.ts";
import { clamp } from "./numbers.ts";
import type { Plan } from "./planner/types.ts";

/** Inverters report whole percents. */
const REACHED_WITHIN_PERCENT = 1;

export interface PricedChange {
  /** Expected over the horizon, net of the energy left at its end. Negative is a saving. */
  extraCost: number;
  before: Plan;
  after: Plan;
}

/** The last cycle's request, as of a moment after it. */
export function requestAt(request: HouseRequest, nowMs: number): HouseRequest {
  return { ...request, nowMs, forecast: forecastFrom(request.forecast, nowMs) };
}

/** Plans both requests, which must share their time and forecast, and tells what the second costs more. */
export function priceChange(request: HouseRequest, changed: HouseRequest): PricedChange {
  const cutsMs = [...request.overrides, ...changed.overrides].map(({ untilMs }) => untilMs);
  const before = planInPhases(request, cutsMs);
  const after = planInPhases(changed, cutsMs);
  return { extraCost: after.expectedCost - before.expectedCost, before, after };
}

/** The level of all batteries that a plan expects at a time. Beyond its end, that at its end. */
export function plannedSocPercent({ slots }: Plan, timeMs: number): number | null {
  const slot = slots.find(({ endMs }) => endMs >= timeMs) ?? slots.at(-1);
  if (!slot) return null;
  const part = clamp((timeMs - slot.startMs) / (slot.endMs - slot.startMs), 0, 1);
  return slot.socStartPercent + part * (slot.socEndPercent - slot.socStartPercent);
}

export function goalOutcome(plan: Plan, goal: ChargeGoal): { reached: boolean; socPercent: number } {
  const socPercent = plannedSocPercent(plan, goal.byMs) ?? 0;
  return { reached: socPercent >= goal.socPercent - REACHED_WITHIN_PERCENT, socPercent };
}
