import { MINUTE_MS } from "../time.ts";

/** The record is kept in quarter hours whatever the planner's slot length, so that length may change at any time. */
export const RECORD_MS = 15 * MINUTE_MS;

/** One quarter hour of this home's past, or of its near future as far as that is known. */
export interface SlotRecord {
  startMs: number;
  importPrice: number | null;
  exportPrice: number | null;
  /** As it stood when the local day began, or when it was first seen after that. */
  solarForecastWh: number | null;
  loadWh: number | null;
  solarWh: number | null;
  /** AC energy. Positive is charging. */
  batteryWh: number | null;
  startSocPercent: number | null;
  /** Our command was applied, not only advised. */
  controlled: boolean;
  /** Where a battery left in self-consumption would end this slot. `null` until the slot is in the savings. */
  plainSocPercent: number | null;
  /** Where a battery that followed our advice would end it. */
  advisedSocPercent: number | null;
}

export function blankRecord(startMs: number): SlotRecord {
  return {
    startMs,
    importPrice: null,
    exportPrice: null,
    solarForecastWh: null,
    loadWh: null,
    solarWh: null,
    batteryWh: null,
    startSocPercent: null,
    controlled: false,
    plainSocPercent: null,
    advisedSocPercent: null,
  };
}
