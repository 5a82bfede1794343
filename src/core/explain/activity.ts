import type { Decision } from "../decision.ts";
import type { Battery } from "../house.ts";
import type { Mode } from "../modes.ts";

export const MOTIONS = ["charging", "discharging", "idle", "unknown"] as const;

export const LIKELY_CAUSES = [
  "our_command",
  "at_floor",
  "full",
  "sun_covers_house",
  "storing_surplus",
  "covering_house",
  "steered_elsewhere",
  "unknown",
] as const;

/** What the battery is measured to do, whatever we advise, and what most likely makes it. */
export interface Activity {
  motion: (typeof MOTIONS)[number];
  cause: (typeof LIKELY_CAUSES)[number];
}

type Cause = Activity["cause"];

/** An inverter at rest still draws this much. */
const IDLE_W = 50;
/** Meters are not read at one instant, and an inverter lags the house. */
const GRID_NOISE_W = 200;
/** Levels come in whole percent, and inverters stop a little short. */
const LEVEL_TOLERANCE_PERCENT = 1;

export function motionOf(batteryW: number | null): Activity["motion"] {
  if (batteryW === null) return "unknown";
  if (Math.abs(batteryW) <= IDLE_W) return "idle";
  return batteryW > 0 ? "charging" : "discharging";
}

function gridWattsOf({ gridW, loadW, solarW, batteryW }: Decision["measured"]): number | null {
  return gridW ?? (loadW === null || solarW === null || batteryW === null ? null : loadW - solarW + batteryW);
}

function causeOfRest(measured: Decision["measured"], battery: Battery | null, standing: readonly Mode[]): Cause {
  const { socPercent, solarW, loadW } = measured;
  const gridW = gridWattsOf(measured);
  const known = battery !== null && socPercent !== null;
  const atFloor = known && socPercent <= battery.minSocPercent + LEVEL_TOLERANCE_PERCENT;
  const full = known && socPercent >= battery.maxSocPercent - LEVEL_TOLERANCE_PERCENT;
  // Without a level and its limits, a battery at rest may simply be empty or full.
  const unexplained = known ? "steered_elsewhere" : "unknown";
  if (gridW !== null && gridW < -GRID_NOISE_W) {
    if (full) return "full";
    if (measured.batteryW === null) return "sun_covers_house";
    return standing.includes("limit_charge") ? "our_command" : unexplained;
  }
  if (solarW !== null && loadW !== null && solarW > IDLE_W && solarW >= loadW - IDLE_W) return "sun_covers_house";
  // A battery that is told to charge is not at rest for want of energy.
  if (atFloor && !standing.includes("grid_charge")) return "at_floor";
  if (measured.batteryW === null) return "unknown";
  if (standing.includes("hold") || (standing.includes("grid_charge") && full)) return "our_command";
  return gridW !== null && gridW > GRID_NOISE_W ? unexplained : "unknown";
}

/** `standing` has each mode of ours that is in force on an inverter. */
export function activityOf(
  measured: Decision["measured"],
  battery: Battery | null,
  standing: readonly Mode[],
): Activity {
  const motion = motionOf(measured.batteryW);
  const gridW = gridWattsOf(measured);
  if (motion === "idle" || motion === "unknown") return { motion, cause: causeOfRest(measured, battery, standing) };
  if (standing.includes(motion === "charging" ? "grid_charge" : "export")) return { motion, cause: "our_command" };
  if (gridW === null) return { motion, cause: "unknown" };
  if (motion === "charging") return { motion, cause: gridW > GRID_NOISE_W ? "steered_elsewhere" : "storing_surplus" };
  return { motion, cause: gridW < -GRID_NOISE_W ? "steered_elsewhere" : "covering_house" };
}
