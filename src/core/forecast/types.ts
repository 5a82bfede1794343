import type { Series } from "../series.ts";

/** All that a forecast may know. Every series has the slot length `slotMs`. */
export interface ForecastInputs {
  nowMs: number;
  slotMs: number;
  horizonMs: number;
  timeZone: string;
  /** Past and published prices, per kWh. */
  importPrice: Series;
  exportPrice: Series;
  /** The provider's forecast: as it was recorded for past slots, and as it stands for coming ones. */
  solarForecastWh: Series;
  /** The provider's p10 and p90, where it gives them. */
  solarLowWh: Series | null;
  solarHighWh: Series | null;
  /** Measurements. Only slots that ended by `nowMs` are read. */
  loadWh: Series;
  solarWh: Series;
  /** Output that sits at this limit may be curtailed, and says nothing about the forecast. */
  feedInLimitW: number | null;
  /** Scales the default profile of a home with no history. */
  defaultDailyLoadWh: number;
}

/** What is expected of one slot. */
export interface ForecastSlot {
  startMs: number;
  endMs: number;
  importPrice: number;
  exportPrice: number;
  /** The import price is not published yet. */
  priceEstimated: boolean;
  loadWh: number;
  solarWh: number;
  /** The provider's forecast does not reach this slot. */
  solarEstimated: boolean;
}

/** One way that the horizon may turn out. All futures have the prices of the slots. */
export interface Future {
  /** The weights of all futures add up to 1. */
  weight: number;
  /** Sun less load, for each slot. */
  surplusWh: Float64Array;
}

export interface Forecast {
  timeZone: string;
  slotMs: number;
  /** Whole slots. The first contains `nowMs`. */
  slots: readonly ForecastSlot[];
  futures: readonly Future[];
  /** Days of measured consumption behind the forecast. 0 means the default profile. */
  loadHistoryDays: number;
  /** Days on which the solar forecast could be compared with this roof's output. */
  solarRecordDays: number;
}
