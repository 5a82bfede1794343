import type { Command, Mode } from "./modes.ts";

export interface Battery {
  capacityWh: number;
  minSocPercent: number;
  maxSocPercent: number;
  maxChargeW: number;
  maxDischargeW: number;
  /** One way, 0 to 1. */
  chargeEfficiency: number;
  dischargeEfficiency: number;
  /** On energy delivered. */
  wearCostPerKwh: number;
}

/** What the owner and the grid connection demand of every plan. */
export interface HouseRules {
  allowExport: boolean;
  feedInLimitW: number | null;
  importLimitW: number | null;
  /** The plan does not discharge below this, where it is above the battery's own floor. */
  backupReservePercent: number;
  /** The grid charges no further than this; the sun may. */
  gridChargeCeilingPercent: number;
  /** What a kWh bought or sold on purpose must earn, beyond losses and wear. */
  minPriceDifferencePerKwh: number;
  /** Whether `limit_charge` may keep room for clipped or badly paid sun. */
  peakShaving: boolean;
  /** The sun does not fill the battery before this wall-clock time, in minutes after 00:00. */
  notFullBeforeMinute: number | null;
}

/** One inverter with its battery, as the planner sees it. */
export interface Unit {
  id: string;
  battery: Battery;
  socPercent: number;
  /** Always includes `self_consumption`. */
  modes: readonly Mode[];
}

/** A command that a person has laid on one inverter. It takes that inverter out of the pool. */
export interface Override {
  inverterId: string;
  command: Command;
  untilMs: number;
}

/** "80 % by 18:00", for the pooled batteries. */
export interface ChargeGoal {
  socPercent: number;
  byMs: number;
}

/** No limit, no reserve and no selling. */
export const DEFAULT_RULES: HouseRules = {
  allowExport: false,
  feedInLimitW: null,
  importLimitW: null,
  backupReservePercent: 0,
  gridChargeCeilingPercent: 100,
  minPriceDifferencePerKwh: 0,
  peakShaving: true,
  notFullBeforeMinute: null,
};
