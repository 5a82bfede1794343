import type { Options } from "../../options/schema.ts";
import { withNewIds } from "../inventory/renames.ts";
import type { EnergySetup, Inventory } from "../inventory.ts";
import { type Charger, findCarMeters, findChargers } from "./car.ts";
import { entitiesOf } from "./entities.ts";
import { detected, type Finding, fromOption, notFound, type PowerFinding, type Sign, unlessEmpty } from "./finding.ts";
import type { GivenIds } from "./inverter-ids.ts";
import { findInverters, type InverterSetup } from "./inverters.ts";
import { findGridPower, findLoadPower, findSolarPower } from "./power.ts";

/** A statistic that is added to a sum, or taken from it. */
export interface Term {
  statisticId: string;
  sign: Sign;
}

/** The Energy dashboard's meters, in our signs. */
export interface Meters {
  grid: readonly Term[];
  solar: readonly Term[];
  battery: readonly Term[];
}

/** Which entities are read, and what the batteries are. Small, and plain data. */
export interface Setup {
  inverters: readonly InverterSetup[];
  gridPower: PowerFinding;
  solarPower: PowerFinding;
  loadPower: PowerFinding;
  chargers: Finding<readonly Charger[]>;
  carMeters: Finding<readonly string[]>;
  /** Statistics of the house's own consumption. Without them it is the balance of `meters`. */
  consumption: Finding<readonly string[]>;
  meters: Meters;
  /** Nothing suggests solar panels, so their output is known to be 0. */
  withoutPanels: boolean;
  /** An option names a solar forecast or power sensor. */
  panelsNamed: boolean;
}

export const NOTHING_SEEN: Inventory = {
  energy: null,
  registry: [],
  configEntries: [],
  states: new Map(),
  actions: new Map(),
  renamed: new Map(),
};

export function termsOf(statisticIds: readonly string[] | null | undefined, sign: Sign = 1): Term[] {
  return (statisticIds ?? []).map((statisticId) => ({ statisticId, sign }));
}

function metersOf(energy: EnergySetup | null): Meters {
  return {
    grid: [...termsOf(energy?.importMeters), ...termsOf(energy?.exportMeters, -1)],
    solar: termsOf(energy?.roofs.map(({ meter }) => meter)),
    battery: (energy?.batteries ?? []).flatMap((each) => [
      ...termsOf(each.chargedMeters),
      ...termsOf(each.dischargedMeters, -1),
    ]),
  };
}

function findConsumption({ consumption }: Options, energy: EnergySetup | null): Finding<readonly string[]> {
  const option = "consumption.entity";
  const homeMeters = energy?.importMeters.length ? null : unlessEmpty(energy?.homes.map(({ meter }) => meter));
  return (
    fromOption(option, consumption.entity === undefined ? undefined : [consumption.entity]) ??
    detected(option, homeMeters, "the Energy dashboard") ??
    notFound(option)
  );
}

export function detectSetup(typed: Options, inventory: Inventory, given: GivenIds): Setup {
  const options = withNewIds(typed, inventory.renamed);
  const { energy } = inventory;
  const entities = entitiesOf(inventory);
  const chargers = findChargers(options, entities);
  const panelsNamed = options.solar.power_entities.length + options.solar.forecast_entities.length > 0;
  return {
    inverters: findInverters(options.inverters, energy, entities, given),
    gridPower: findGridPower(options, energy, entities),
    solarPower: findSolarPower(options, energy, entities),
    loadPower: findLoadPower(options, energy, entities),
    chargers,
    carMeters: findCarMeters(options, energy, chargers.value ?? []),
    consumption: findConsumption(options, energy),
    meters: metersOf(energy),
    withoutPanels: energy !== null && energy.roofs.length === 0 && !panelsNamed,
    panelsNamed,
  };
}

/** Every setting that an option can override, for the set-up page. */
export function findingsOf({ inverters, gridPower, solarPower, chargers, carMeters, consumption }: Setup) {
  const chargingEntities = { ...chargers, value: chargers.value?.map(({ charging }) => charging) ?? null };
  const ofInverters = inverters.flatMap((each) => [
    each.level,
    each.power,
    each.capacityWh,
    each.maxChargeW,
    each.maxDischargeW,
    each.profile,
  ]);
  const findings: Finding<string | number | readonly string[]>[] = [
    ...ofInverters,
    gridPower,
    solarPower,
    consumption,
    chargingEntities,
    carMeters,
  ];
  return findings;
}
