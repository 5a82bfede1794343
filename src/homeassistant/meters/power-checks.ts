import type { Fault } from "../../core/fault.ts";
import type { PowerFinding, Sign } from "../detection/finding.ts";
import { type Setup, termsOf } from "../detection/setup.ts";
import { type Agreement, agreementOf, storedChanges } from "./agreement.ts";
import type { Column, Table } from "./table.ts";

/** Power sensors after the look at their statistics. */
export interface CheckedPower {
  /** `null` where they must not be used. */
  sign: Sign | null;
  doubt: { state: "ambiguous" | "fault"; fault: Fault } | null;
}

export type PowerChecks = (power: PowerFinding) => CheckedPower;

/** Stands in for an unknown size, where only the direction and the order of magnitude matter. */
export const TYPICAL_CAPACITY_WH = 10_000;

function judge({ value, sign, signOption }: PowerFinding, agreement: Agreement | null): CheckedPower {
  if (!value) return { sign: null, doubt: null };
  const sensor = value.join(" + ");
  if (agreement?.wrongScale) {
    const cause = `By its unit, ${sensor} reads about a thousand times more or less than the energy that really flowed.`;
    return {
      sign: null,
      doubt: { state: "fault", fault: { cause, cure: "Correct its unit in Home Assistant: W or kW." } },
    };
  }
  const measured = agreement?.sign ?? sign;
  if (!signOption || (measured !== null && (sign === null || sign === measured)))
    return { sign: measured, doubt: null };
  const { name, values, set } = signOption;
  if (measured === null) {
    const cause = `It is not known whether a positive ${sensor} means ${values[0]} or ${values[1]}, and its statistics do not tell.`;
    const cure = `Set the option ${name} to ${values[0]} or ${values[1]}.`;
    return { sign: null, doubt: { state: "ambiguous", fault: { cause, cure } } };
  }
  const [seen, said] = measured === 1 ? values : [values[1], values[0]];
  const authority = set ? `the option ${name}` : "the Energy dashboard or its integration";
  const fault = {
    cause: `By its statistics a positive ${sensor} means ${seen}, but by ${authority} it means ${said}.`,
    cure: `Watch the sensor, and set the option ${name} to what a positive value means.`,
  };
  return set ? { sign, doubt: { state: "fault", fault } } : { sign: null, doubt: { state: "ambiguous", fault } };
}

export const UNCHECKED: PowerChecks = (power) => judge(power, null);

/** Holds each power sensor's hourly means against the meters, and a battery's against its level. */
export function checkPowers({ inverters, gridPower, solarPower, meters }: Setup, hours: Table): PowerChecks {
  const checked = new Map<string, CheckedPower>();
  function check(power: PowerFinding, ...references: Column[]) {
    const tested = hours.energy(termsOf(power.value));
    const agreements = references.map((reference) => agreementOf(tested, reference));
    checked.set(power.option, judge(power, agreements.find((agreement) => agreement !== null) ?? null));
  }
  check(gridPower, hours.energy(meters.grid));
  check(solarPower, hours.energy(meters.solar));
  for (const { power, level, capacityWh } of inverters) {
    const byLevel = storedChanges(hours.level(level.value), capacityWh.value ?? TYPICAL_CAPACITY_WH);
    check(power, byLevel, hours.energy(inverters.length === 1 ? meters.battery : []));
  }
  return (power) => checked.get(power.option) ?? UNCHECKED(power);
}
