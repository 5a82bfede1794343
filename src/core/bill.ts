import { type Conditions, type Site, step } from "./battery.ts";
import { SELF_CONSUMPTION } from "./modes.ts";

export interface Bill {
  /** Positive is import. */
  gridWh: number;
  clippedWh: number;
  /** The grid bill and wear. */
  cost: number;
}

/** Prices a battery flow that is given, not commanded: one that was measured, or 0 for a house with no battery. */
export function billFor({ battery, rules }: Site, conditions: Conditions, batteryWh: number): Bill {
  const idle = { battery: { ...battery, maxChargeW: 0, maxDischargeW: 0 }, rules };
  const atMeter = { ...conditions, surplusWh: conditions.surplusWh - batteryWh };
  const { gridWh, clippedWh, cost } = step(idle, atMeter, 0, SELF_CONSUMPTION);
  return { gridWh, clippedWh, cost: cost + (Math.max(-batteryWh, 0) * battery.wearCostPerKwh) / 1000 };
}
