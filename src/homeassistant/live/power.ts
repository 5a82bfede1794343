import type { LivePower } from "../../core/readings.ts";
import type { PowerFinding } from "../detection/finding.ts";
import type { Setup } from "../detection/setup.ts";
import type { PowerChecks } from "../meters/power-checks.ts";
import { scaled, wattsOf } from "../state-values.ts";
import type { StateOf } from "./car.ts";

/** An unset Modbus register reads as millions. */
const MOST_W = 1_000_000;
/** A load sensor may dip below zero. One that is far below counts the other way round, as Fronius's does. */
const LEAST_LOAD_W = -100;

function total(parts: readonly (number | null)[]): number | null {
  return parts.reduce((sum: number | null, part) => (sum === null || part === null ? null : sum + part), 0);
}

export function readPower(power: PowerFinding, checks: PowerChecks, stateOf: StateOf): number | null {
  const watts =
    power.value && scaled(total(power.value.map((entityId) => wattsOf(stateOf(entityId)))), checks(power).sign);
  return watts !== null && Math.abs(watts) < MOST_W ? watts : null;
}

/** Of grid and load, one without a sensor is what the others leave. */
export function readHousePower(
  setup: Setup,
  batteriesW: readonly (number | null)[],
  read: (power: PowerFinding) => number | null,
): LivePower {
  const [gridW, shownW] = [read(setup.gridPower), read(setup.loadPower)];
  const loadW = shownW === null || shownW < LEAST_LOAD_W ? null : Math.max(0, shownW);
  const solarW = setup.withoutPanels ? 0 : read(setup.solarPower);
  const ownW = total([solarW, scaled(total(batteriesW), -1)]);
  const suppliedW = total([gridW, ownW]);
  return {
    gridW: gridW ?? total([loadW, scaled(ownW, -1)]),
    solarW: solarW === null ? null : Math.max(0, solarW),
    // The sensors report at different moments, so their balance can dip below zero.
    loadW: loadW ?? (suppliedW === null ? null : Math.max(0, suppliedW)),
  };
}
