import type { Conditions, Site } from "../core/battery.ts";
import { DAY_MS } from "../core/time.ts";

/** One slot of a history, as it really went. Prices are per kWh. */
export interface ScenarioSlot {
  startMs: number;
  loadWh: number;
  solarWh: number;
  /** `null` where no forecast was recorded. */
  solarForecastWh: number | null;
  importPrice: number;
  exportPrice: number;
}

/** A home and its history. The slots are contiguous, and each is `slotMs` long. */
export interface Scenario extends Site {
  timeZone: string;
  slotMs: number;
  slots: readonly ScenarioSlot[];
  /** Earlier slots are history only. The battery starts this one at its floor. */
  firstScored: number;
  /** The planner's slots are aligned to UTC, so hours that start at half past are moved this much later. */
  shiftMs?: number;
}

export const WARM_UP_DAYS = 28;

/** `firstScored` by the usual rule. */
export function warmUpSlots(slotMs: number): number {
  return (WARM_UP_DAYS * DAY_MS) / slotMs;
}

export function conditionsOf({ slotMs }: Scenario, slot: ScenarioSlot): Conditions {
  const { importPrice, exportPrice } = slot;
  return { durationMs: slotMs, surplusWh: slot.solarWh - slot.loadWh, importPrice, exportPrice };
}
