import { type Conditions, limitWh, type Site, type StepResult, slotCost } from "./battery.ts";

export type Bill = Pick<StepResult, "gridWh" | "clippedWh" | "cost">;

/** Prices a battery flow that is given, not commanded: one that was measured, or 0 for a house with no battery. */
export function billFor({ battery, rules }: Site, conditions: Conditions, batteryWh: number): Bill {
  const demandWh = batteryWh - conditions.surplusWh;
  const gridWh = Math.max(demandWh, -limitWh(rules.feedInLimitW, conditions.durationMs)) + 0;
  return { gridWh, clippedWh: gridWh - demandWh, cost: slotCost(battery, conditions, batteryWh, gridWh) };
}
