import type { EntityState } from "./link.ts";

export interface RegistryEntry {
  entityId: string;
  platform: string;
  uniqueId: string | null;
  translationKey: string | null;
  originalName: string | null;
  deviceId: string | null;
  configEntryId: string | null;
  disabled: boolean;
}

export interface ConfigEntry {
  entryId: string;
  domain: string;
  title: string;
  loaded: boolean;
}

/** The Energy dashboard, whichever layout it is stored in. Meters are statistic ids. */
export interface EnergySetup {
  importMeters: readonly string[];
  exportMeters: readonly string[];
  /** Positive is import. */
  gridPowerEntities: readonly string[];
  importPriceEntities: readonly string[];
  exportPriceEntities: readonly string[];
  fixedImportPrices: readonly number[];
  fixedExportPrices: readonly number[];
  roofs: readonly { meter: string; powerEntity: string | null; forecastEntryIds: readonly string[] }[];
  batteries: readonly {
    name: string | null;
    chargedMeters: readonly string[];
    dischargedMeters: readonly string[];
    /** Positive is discharging, as the dashboard has it. */
    powerEntity: string | null;
    socEntity: string | null;
    usableCapacityWh: number | null;
    capacityEntity: string | null;
  }[];
  /** Meters of the whole house's consumption. */
  homes: readonly { meter: string; powerEntity: string | null }[];
  devices: readonly { meter: string; name: string | null; parentMeter: string | null }[];
}

/** One look at what Home Assistant has, for detection. It can be large: use it and let it go. */
export interface Inventory {
  /** `null` where the Energy dashboard was never set up. */
  energy: EnergySetup | null;
  registry: readonly RegistryEntry[];
  configEntries: readonly ConfigEntry[];
  states: ReadonlyMap<string, EntityState>;
  /** Each action ("domain.name") with the names of its fields. */
  actions: ReadonlyMap<string, readonly string[]>;
  /** The new id of each entity that an option or the Energy dashboard still names by an old one. */
  renamed: ReadonlyMap<string, string>;
}
