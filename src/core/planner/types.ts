import type { LIMITS } from "../decision.ts";
import type { Forecast } from "../forecast/types.ts";
import type { Battery, ChargeGoal, HouseRules } from "../house.ts";
import type { Command, Mode } from "../modes.ts";

/** One battery, or several pooled into one. */
export interface PlanRequest {
  /** May lie inside the first slot, of which only the rest is then planned. */
  nowMs: number;
  forecast: Forecast;
  battery: Battery;
  rules: HouseRules;
  socPercent: number;
  /** The modes that the hardware has. `rules` may forbid more. */
  modes: readonly Mode[];
  /** Narrows the modes of the first slot alone, as a charging car does. */
  modesNow?: readonly Mode[];
  /** The command that stands. Leaving it has a small price, so that the plan does not flap. */
  previous: Command;
  /** As counted by `excessAfter`. It raises that price. */
  excessCommands?: number;
  goal?: ChargeGoal;
}

/** What keeps the battery from doing more of what it does in a slot. */
export type BindingLimit = (typeof LIMITS)[number];

/** A slot of the plan, on the expected sun and load. The first starts at `nowMs`. */
export interface PlanSlot {
  startMs: number;
  endMs: number;
  command: Command;
  socStartPercent: number;
  socEndPercent: number;
  /** AC energy. Positive is charging. */
  batteryWh: number;
  /** Positive is import. */
  gridWh: number;
  /** Sun lost to the feed-in limit. */
  clippedWh: number;
  /** The grid bill and wear. */
  cost: number;
  /** What one more kWh in the battery at the end of this slot would save later. */
  storedValuePerKwh: number;
  limit: BindingLimit | null;
  /** The charge goal, not a price, is why this command was chosen. */
  forGoal: boolean;
}

/** The best command of another mode for the first slot. */
export interface Alternative {
  command: Command;
  /** Expected, against the chosen command. Negative where only the price of switching ruled it out. */
  extraCost: number;
}

export interface Plan {
  /** The command for now: that of the first slot. */
  command: Command;
  slots: readonly PlanSlot[];
  /** One for each other allowed mode that would act differently, cheapest first. */
  alternatives: readonly Alternative[];
  /** The horizon's cost less the worth of the energy left at its end. Comparable between plans on one forecast. */
  expectedCost: number;
}
