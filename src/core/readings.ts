import type { Cancel } from "./clock.ts";
import type { Fault } from "./fault.ts";
import type { SourceHealth } from "./health.ts";
import type { Battery } from "./house.ts";
import type { Locale } from "./language/locale.ts";
import type { Series } from "./series.ts";

export interface InverterReading {
  id: string;
  name: string;
  /** `null` while its size or power is neither set nor detected. */
  battery: Battery | null;
  /** The last good value, kept through a short outage. `null` once it can no longer be trusted. */
  socPercent: number | null;
  /** False while `socPercent` is only the last good value. */
  socLive: boolean;
  socUpdatedAtMs: number | null;
  /** Measured. Positive is charging. */
  powerW: number | null;
  /** Why `battery` or `socPercent` is `null`. */
  fault: Fault | null;
}

/** Measured now. */
export interface LivePower {
  /** Positive is import. */
  gridW: number | null;
  solarW: number | null;
  loadW: number | null;
}

export interface CarReading {
  configured: boolean;
  charging: boolean | null;
  /** Plugged in, and set to charge from surplus. */
  waitingForSun: boolean | null;
}

/** Per kWh, as billed, with fees and tax. Past slots are included as far as the source gives them. */
export interface PriceReadings {
  importPrice: Series;
  exportPrice: Series;
}

export interface SolarReadings {
  /** False in a home with no solar forecast. */
  configured: boolean;
  forecastWh: Series;
  lowWh: Series | null;
  highWh: Series | null;
}

/** Measured over the last weeks. */
export interface MeterHistory {
  /** The house, less the car. */
  loadWh: Series;
  solarWh: Series;
  /** AC energy of all batteries. Positive is charging. */
  batteryWh: Series;
  /** The pooled level, as each slot's mean. */
  socPercent: Series;
}

/** The home as last heard. Series have the planner's slot length. */
export interface Readings {
  connected: boolean;
  /** The first look at Home Assistant is complete. Until then, what is absent is not yet known to be missing. */
  settled: boolean;
  /** The other end says that it is the simulated home. */
  simulated: boolean;
  locale: Locale;
  inverters: readonly InverterReading[];
  power: LivePower;
  car: CarReading;
  prices: PriceReadings;
  solar: SolarReadings;
  history: MeterHistory;
  health: readonly SourceHealth[];
}

export interface Home {
  /** From memory: never waits. */
  readings(): Readings;
  /** The cheap part of `readings`, for what must be looked at every second. */
  live(): Pick<Readings, "inverters" | "power" | "car">;
  /** As in `readings`, without the work of gathering the rest. */
  locale(): Locale;
  /** `live`: a level, a power or the car moved. `inputs`: a series, the set-up or the connection changed. */
  onChange(listener: (what: "live" | "inputs") => void): Cancel;
}
