import type { PowerFinding } from "../detection/finding.ts";
import { type Setup, type Term, termsOf } from "../detection/setup.ts";
import type { MeterArchive } from "./archive.ts";
import type { PowerChecks } from "./power-checks.ts";

/** The statistics that give each flow of energy. Empty where there are none. */
export interface Flows {
  grid: readonly Term[];
  solar: readonly Term[];
  battery: readonly Term[];
  /** Where the house has a sensor of its own; otherwise its load is the balance of the three above. */
  house: readonly Term[];
  car: readonly Term[];
}

export function statisticIdsOf(setup: Setup): string[] {
  const { inverters, gridPower, solarPower, consumption, carMeters, meters } = setup;
  const sensors = [gridPower, solarPower, consumption, carMeters, ...inverters.map(({ power }) => power)];
  const ids = [
    ...[...meters.grid, ...meters.solar, ...meters.battery].map(({ statisticId }) => statisticId),
    ...sensors.flatMap(({ value }) => value ?? []),
    ...inverters.flatMap(({ level }) => level.value ?? []),
  ];
  return [...new Set(ids)];
}

export function hasRows({ rows }: MeterArchive, { statisticId }: Term): boolean {
  return Boolean(rows.hour.get(statisticId)?.size || rows["5minute"].get(statisticId)?.size);
}

/** The Energy dashboard's meters, and a power sensor's means for a flow that it has no meter for. */
export function flowsOf(setup: Setup, archive: MeterArchive, checks: PowerChecks): Flows {
  const recorded = (term: Term) => hasRows(archive, term);

  /** Owners leave a replaced meter in the dashboard, to keep its past. */
  function withoutRetired(terms: readonly Term[]): Term[] {
    const replaced = (term: Term) =>
      archive.measures.get(term.statisticId)?.kind === "meter" &&
      terms.some((other) => other.sign === term.sign && recorded(other));
    return terms.filter((term) => recorded(term) || !replaced(term));
  }

  function metersOr(meters: readonly Term[], powers: readonly PowerFinding[]): Term[] {
    if (meters.length > 0) return withoutRetired(meters);
    const terms = powers.map((power) => {
      const { sign } = checks(power);
      return sign === null ? [] : termsOf(power.value, sign);
    });
    return terms.every((each) => each.length > 0 && each.every(recorded)) ? terms.flat() : [];
  }

  return {
    grid: metersOr(setup.meters.grid, [setup.gridPower]),
    solar: metersOr(setup.meters.solar, [setup.solarPower]),
    battery: metersOr(
      setup.meters.battery,
      setup.inverters.map(({ power }) => power),
    ),
    house: termsOf(setup.consumption.value),
    car: termsOf(setup.carMeters.value).filter(recorded),
  };
}

/** What the house's load is added up from, before the car is taken off. */
export function loadTerms({ house, grid, solar, battery }: Flows): readonly Term[] {
  if (house.length > 0 || grid.length === 0) return house;
  return [...grid, ...solar, ...battery];
}
