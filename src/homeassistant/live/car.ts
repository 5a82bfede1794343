import type { CarReading } from "../../core/readings.ts";
import type { Charger } from "../detection/car.ts";
import type { EntityState } from "../link.ts";

export type StateOf = (entityId: string | null) => EntityState | null;

const ON = ["on", "true", "charging"];
const UNKNOWN = ["unavailable", "unknown", ""];
/** evcc's modes that charge from surplus; newer releases have only the last. */
const SUN_MODES = ["pv", "minpv", "smart"];

function isOneOf(values: readonly string[], state: EntityState | null): boolean | null {
  const text = state?.state.toLowerCase() ?? "";
  return UNKNOWN.includes(text) ? null : values.includes(text);
}

/** One yes is enough. A no takes all of them. */
function anyOf(answers: readonly (boolean | null)[]): boolean | null {
  if (answers.includes(true)) return true;
  return answers.length === 0 || answers.includes(null) ? null : false;
}

function waitsForSun({ connected, mode }: Charger, stateOf: StateOf): boolean | null {
  const conditions = [isOneOf(ON, stateOf(connected)), isOneOf(SUN_MODES, stateOf(mode))];
  if (conditions.includes(false)) return false;
  return conditions.includes(null) ? null : true;
}

export function readCar(chargers: readonly Charger[], stateOf: StateOf): CarReading {
  return {
    configured: chargers.length > 0,
    charging: anyOf(chargers.map(({ charging }) => isOneOf(ON, stateOf(charging)))),
    waitingForSun: anyOf(chargers.map((charger) => waitsForSun(charger, stateOf))),
  };
}
