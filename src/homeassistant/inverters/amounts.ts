import { clamp, round } from "../../core/numbers.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import type { EntityState, Link } from "../link.ts";
import { numberIn } from "../sources/payload.ts";
import { knownState } from "../state-values.ts";
import type { Binding } from "./binding.ts";

export type States = Pick<Link, "state">;

const WATTS_IN: Readonly<Record<string, number>> = { W: 1, kW: 1000 };
const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, min: 60, h: 3600 };
const LOWEST_BATTERY_VOLTS = 10;

export function stateOf(binding: Binding, role: string, states: States): EntityState | null {
  const entityId = binding.entities.get(role)?.entityId;
  return entityId ? states.state(entityId) : null;
}

export function unreadable(binding: Binding, role: string): OwnerError {
  const entityId = binding.entities.get(role)?.entityId ?? role;
  return new OwnerError(`${entityId} is unavailable.`, `Check the inverter's integration. ${binding.profile.setup}`);
}

export function rangeOf(entity: EntityState | null) {
  return {
    min: numberIn(entity?.attributes.min) ?? Number.NEGATIVE_INFINITY,
    max: numberIn(entity?.attributes.max) ?? Number.POSITIVE_INFINITY,
    step: numberIn(entity?.attributes.step) || 1,
  };
}

/** Rounds towards zero, so that a limit is never passed by rounding. */
export function fitted(amount: number, entity: EntityState | null): number {
  const { min, max, step } = rangeOf(entity);
  return round(clamp(Math.trunc(round(amount / step, 6)) * step, min, max), 6);
}

function unitOf(binding: Binding, role: string, states: States): string {
  const stated = stateOf(binding, role, states)?.attributes.unit_of_measurement;
  return typeof stated === "string" && stated ? stated : (binding.profile.entities[role]?.unit ?? "");
}

function wrongUnit(binding: Binding, role: string, unit: string): OwnerError {
  return new OwnerError(
    `${binding.entities.get(role)?.entityId} is in ${unit}, which the ${binding.profile.name} profile cannot convert.`,
    `Set its unit to ${binding.profile.entities[role]?.unit} in Home Assistant.`,
  );
}

function batteryVolts(binding: Binding, states: States): number {
  const inVolts = unitOf(binding, "voltage", states) === "V";
  const volts = binding.voltage ?? (inVolts ? numberIn(knownState(stateOf(binding, "voltage", states))) : null);
  if (volts !== null && volts >= LOWEST_BATTERY_VOLTS) return volts;
  throw new OwnerError(
    `${binding.entities.get("voltage")?.entityId} gives no battery voltage, so watts cannot be turned into amps.`,
    "Set the inverter's battery_voltage.",
  );
}

function fullPowerW(binding: Binding, states: States): number {
  const amount = numberIn(knownState(stateOf(binding, "full_power", states)));
  if (amount === null || amount <= 0) throw unreadable(binding, "full_power");
  return amount * wattsPerUnit(binding, "full_power", states);
}

export function wattsPerUnit(binding: Binding, role: string, states: States): number {
  const unit = unitOf(binding, role, states);
  const declared = binding.profile.entities[role]?.unit;
  if (unit === "A" && declared === "A") return batteryVolts(binding, states);
  if (unit === "%" && declared === "%") return fullPowerW(binding, states) / 100;
  if (!Object.hasOwn(WATTS_IN, unit)) throw wrongUnit(binding, role, unit);
  return WATTS_IN[unit] ?? 1;
}

export function secondsPerUnit(binding: Binding, role: string, states: States): number {
  const unit = unitOf(binding, role, states);
  if (!Object.hasOwn(SECONDS_IN, unit)) throw wrongUnit(binding, role, unit);
  return SECONDS_IN[unit] ?? 1;
}
