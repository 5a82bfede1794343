import { sumOf } from "../numbers.ts";
import type { Plan, PlanSlot } from "../planner/types.ts";
import { type HouseRequest, overrideOf, type PhaseSlot, planPhase, planPool } from "./phase.ts";
import { type Pool, poolBattery } from "./pool.ts";

export type { HouseRequest };

/** `battery` and `socPercent` are those of all inverters together, the overridden ones too. */
export interface HousePlan extends Pool {
  /**
   * One slot for each of the forecast's. Levels, energy and cost are the whole house's. Commands are the pool's, or
   * the first override's while the pool is empty.
   */
  plan: Plan;
}

/** Puts a phase before the rest of the plan. A slot that the phase's end has cut in two becomes one again. */
function joined(phase: readonly PhaseSlot[], rest: readonly PlanSlot[], slotMs: number): PlanSlot[] {
  const [after, ...later] = rest;
  const laterValue = after?.storedValuePerKwh ?? 0;
  const slots = phase.map((slot) => ({ ...slot, storedValuePerKwh: slot.storedValuePerKwh ?? laterValue }));
  const before = slots.at(-1);
  if (!before || !after || after.startMs % slotMs === 0) return [...slots, ...rest];
  const whole = {
    ...before,
    endMs: after.endMs,
    socEndPercent: after.socEndPercent,
    storedValuePerKwh: after.storedValuePerKwh,
    batteryWh: before.batteryWh + after.batteryWh,
    gridWh: before.gridWh + after.gridWh,
    clippedWh: before.clippedWh + after.clippedWh,
    cost: before.cost + after.cost,
  };
  return [...slots.slice(0, -1), whole, ...later];
}

/**
 * Plans anew wherever an override ends, and at each of `alsoAtMs`. The `expectedCost` of two plans can be compared
 * only if both were cut at the same times.
 */
export function planInPhases(request: HouseRequest, alsoAtMs: readonly number[]): Plan {
  const { nowMs, forecast, units } = request;
  const lastStartMs = forecast.slots.at(-1)?.startMs ?? nowMs;
  const cutsMs = [...alsoAtMs, ...units.flatMap((unit) => overrideOf(unit, request)?.untilMs ?? [])];
  const untilMs = Math.min(lastStartMs, ...cutsMs.filter((timeMs) => timeMs > nowMs));
  if (untilMs <= nowMs || cutsMs.every((timeMs) => timeMs <= nowMs)) return planPool(request, units);
  const { slots, alternatives, next } = planPhase(request, untilMs);
  const rest = planInPhases(next, alsoAtMs);
  return {
    command: slots[0]?.command ?? rest.command,
    slots: joined(slots, rest.slots, forecast.slotMs),
    alternatives,
    expectedCost: sumOf(slots, ({ cost }) => cost) + rest.expectedCost,
  };
}

/** One plan for the house. An override takes its inverter out of the pool until it ends. */
export function planHouse(request: HouseRequest): HousePlan {
  return { ...poolBattery(request.units), plan: planInPhases(request, []) };
}
