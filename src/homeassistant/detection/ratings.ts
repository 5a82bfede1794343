import type { InverterOptions } from "../../options/inverters.ts";
import { numberOf, scaled, unitOf, wattHoursPer, wattsPer } from "../state-values.ts";
import type { DashboardBattery } from "./batteries.ts";
import { brandEntities, brandOf } from "./brands.ts";
import type { Entities, Entity } from "./entities.ts";
import { detected, type Finding, fromOption, notFound, sole } from "./finding.ts";

/** A battery's size and power. */
export interface Ratings {
  capacityWh: Finding<number>;
  maxChargeW: Finding<number>;
  maxDischargeW: Finding<number>;
}

export interface BatteryClues {
  /** "inverters[0]" */
  path: string;
  options: InverterOptions;
  dashboard: DashboardBattery | null;
  level: Entity | null;
  entities: Entities;
}

/** Outside these, a register is unset or in another unit than it says. */
const PLAUSIBLE_WH = [500, 1_000_000] as const;
const PLAUSIBLE_W = [200, 100_000] as const;

function within(value: number | null | undefined, [lowest, highest]: readonly [number, number]): number | null {
  return typeof value === "number" && value >= lowest && value <= highest ? Math.round(value) : null;
}

function limitOf({ id, state }: Entity): number | null {
  const value = id.startsWith("number.") ? Number(state.attributes.max) : numberOf(state);
  return within(scaled(value, wattsPer(unitOf(state))), PLAUSIBLE_W);
}

/** GivTCP gives the unit only in the name. */
function capacityOf({ id, state }: Entity): number | null {
  const unit = unitOf(state) ?? (id.endsWith("_kwh") ? "kWh" : null);
  return within(scaled(numberOf(state), wattHoursPer(unit)), PLAUSIBLE_WH);
}

export function findRatings({ path, options, dashboard, level, entities }: BatteryClues): Ratings {
  const brand = brandOf(level);

  function fromEntity(option: string, entity: Entity | null, read: (entity: Entity) => number | null) {
    return entity && detected(option, read(entity), entity.id);
  }

  function fromBrand(option: string, keys: readonly string[] | undefined, read: (entity: Entity) => number | null) {
    if (!level || !keys) return null;
    const readable = brandEntities(
      level,
      keys,
      entities.all.filter((entity) => entity.entry?.platform === level.entry?.platform && read(entity) !== null),
    );
    return fromEntity(option, sole(readable), read);
  }

  const [capacity, charge, discharge] = [`${path}.capacity_wh`, `${path}.max_charge_w`, `${path}.max_discharge_w`];
  const maxChargeW = fromOption(charge, options.max_charge_w) ?? fromBrand(charge, brand?.maxCharge, limitOf);
  const maxDischargeW =
    fromOption(discharge, options.max_discharge_w) ?? fromBrand(discharge, brand?.maxDischarge, limitOf);
  const sameAs = (option: string, other: Finding<number> | null): Finding<number> =>
    other ? { ...other, option, origin: "default", source: `the same as ${other.option}` } : notFound(option);
  return {
    capacityWh:
      fromOption(capacity, options.capacity_wh) ??
      detected(capacity, within(dashboard?.usableCapacityWh, PLAUSIBLE_WH), "the Energy dashboard") ??
      fromEntity(capacity, entities.get(dashboard?.capacityEntity), capacityOf) ??
      fromBrand(capacity, brand?.capacity, capacityOf) ??
      notFound(capacity),
    maxChargeW: maxChargeW ?? sameAs(charge, maxDischargeW),
    maxDischargeW: maxDischargeW ?? sameAs(discharge, maxChargeW),
  };
}
