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

/**
 * Every record is made here, field by field. Spread objects and database rows each get a layout of their own in V8,
 * which makes a pass over two months of them several times slower.
 */
export function slotRecord(startMs: number, known: Partial<SlotRecord> = {}): SlotRecord {
  return {
    startMs,
    importPrice: known.importPrice ?? null,
    exportPrice: known.exportPrice ?? null,
    solarForecastWh: known.solarForecastWh ?? null,
    loadWh: known.loadWh ?? null,
    solarWh: known.solarWh ?? null,
    batteryWh: known.batteryWh ?? null,
    startSocPercent: known.startSocPercent ?? null,
    controlled: known.controlled ?? false,
    plainSocPercent: known.plainSocPercent ?? null,
    advisedSocPercent: known.advisedSocPercent ?? null,
  };
}
