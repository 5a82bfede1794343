import type { EntityState } from "./link.ts";

const PREFIXES: Readonly<Record<string, number>> = { "": 1, m: 1e-3, k: 1e3, K: 1e3, M: 1e6, G: 1e9 };

export function unitOf(state: EntityState | null | undefined): string | null {
  const unit = state?.attributes.unit_of_measurement;
  return typeof unit === "string" && unit.trim() !== "" ? unit.trim() : null;
}

function factorOf(unit: string | null, pattern: RegExp): number | null {
  const prefix = pattern.exec(unit ?? "")?.[1];
  return prefix === undefined ? null : (PREFIXES[prefix] ?? null);
}

/** Watts in one of this unit. `null` if it is no unit of power. */
export function wattsPer(unit: string | null): number | null {
  return factorOf(unit, /^(.?)w$/i);
}

/** Watt-hours in one of this unit. `null` if it is no unit of energy. */
export function wattHoursPer(unit: string | null): number | null {
  return factorOf(unit, /^(.?)wh$/i);
}

/** `unavailable`, `unknown` and an empty state are unknown, never zero. */
export function numberOf(state: EntityState | null | undefined): number | null {
  const value = state && state.state.trim() !== "" ? Number(state.state) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}

export function scaled(value: number | null, factor: number | null): number | null {
  return value === null || factor === null ? null : value * factor + 0;
}

export function wattsOf(state: EntityState | null | undefined): number | null {
  return scaled(numberOf(state), wattsPer(unitOf(state)));
}

export function knownState(entity: EntityState | null): string | null {
  return entity && !["unavailable", "unknown", ""].includes(entity.state) ? entity.state : null;
}
