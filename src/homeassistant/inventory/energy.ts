import * as z from "zod";
import { isEntityId } from "../connection/subscriptions.ts";
import type { EnergySetup } from "../inventory.ts";
import { scaled } from "../state-values.ts";

const text = z.string().min(1).nullable().catch(null);
const amount = z.number().nullable().catch(null);
/** A statistic need not be an entity, and only an entity can be read live. */
const entity = z.string().refine(isEntityId).nullable().catch(null);

const flow = z.object({
  stat_energy_from: text,
  stat_energy_to: text,
  entity_energy_price: entity,
  number_energy_price: amount,
});

/** The keys of every kind of source in both layouts. What a kind lacks, or a later release reshapes, is empty. */
const source = flow.extend({
  type: text,
  name: text,
  stat_rate: entity,
  entity_energy_price_export: entity,
  number_energy_price_export: amount,
  flow_from: z.array(flow).catch([]),
  flow_to: z.array(flow).catch([]),
  power: z.array(z.object({ stat_rate: entity })).catch([]),
  config_entry_solar_forecast: z.array(z.string()).catch([]),
  stat_soc: entity,
  capacity: amount,
  entity_capacity: entity,
  stat_energy_from_grid: text,
  stat_energy_from_solar: text,
  stat_energy_to_home: text,
  stat_energy_to_grid: text,
});

type Source = z.output<typeof source>;

const preferences = z.object({
  energy_sources: z.array(source.nullable().catch(null)).catch([]),
  device_consumption: z.array(z.object({ stat_consumption: text, name: text, included_in_stat: text })).catch([]),
});

function known<Value>(values: readonly (Value | null)[]): Value[] {
  return [...new Set(values.filter((value) => value !== null))];
}

function gridOf(grids: readonly Source[]) {
  const imports = grids.flatMap((grid) => [grid, ...grid.flow_from]);
  const oldExports = grids.flatMap((grid) => grid.flow_to);
  return {
    importMeters: known(imports.map((each) => each.stat_energy_from)),
    exportMeters: known([...grids, ...oldExports].map((each) => each.stat_energy_to)),
    gridPowerEntities: known(grids.flatMap((grid) => [grid, ...grid.power]).map((each) => each.stat_rate)),
    importPriceEntities: known(imports.map((each) => each.entity_energy_price)),
    exportPriceEntities: known([
      ...grids.map((grid) => grid.entity_energy_price_export),
      ...oldExports.map((each) => each.entity_energy_price),
    ]),
    fixedImportPrices: known(imports.map((each) => each.number_energy_price)),
    fixedExportPrices: known([
      ...grids.map((grid) => grid.number_energy_price_export),
      ...oldExports.map((each) => each.number_energy_price),
    ]),
  };
}

/** The totals are named from the house's side, and the four directions from the battery's. */
function batteryOf(battery: Source): EnergySetup["batteries"][number] {
  const totalOr = (total: string | null, parts: (string | null)[]) => (total ? [total] : known(parts));
  return {
    name: battery.name,
    chargedMeters: totalOr(battery.stat_energy_to, [battery.stat_energy_from_grid, battery.stat_energy_from_solar]),
    dischargedMeters: totalOr(battery.stat_energy_from, [battery.stat_energy_to_home, battery.stat_energy_to_grid]),
    powerEntity: battery.stat_rate,
    socEntity: battery.stat_soc,
    usableCapacityWh: scaled(battery.capacity, 1000),
    capacityEntity: battery.entity_capacity,
  };
}

/** The reply to `energy/get_prefs`. */
export const energyPreferences = preferences.transform(({ energy_sources, device_consumption }): EnergySetup => {
  const ofType = (type: string) => known(energy_sources).filter((each) => each.type === type);
  return {
    ...gridOf(ofType("grid")),
    roofs: ofType("solar").flatMap(({ stat_energy_from: meter, stat_rate, config_entry_solar_forecast }) =>
      meter ? [{ meter, powerEntity: stat_rate, forecastEntryIds: config_entry_solar_forecast }] : [],
    ),
    batteries: ofType("battery").map(batteryOf),
    homes: ofType("home").flatMap(({ stat_energy_to: meter, stat_rate }) =>
      meter ? [{ meter, powerEntity: stat_rate }] : [],
    ),
    devices: device_consumption.flatMap(({ stat_consumption: meter, name, included_in_stat }) =>
      meter ? [{ meter, name, parentMeter: included_in_stat }] : [],
    ),
  };
});
