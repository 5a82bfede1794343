import type { Command } from "../../core/modes.ts";
import type { InverterReading } from "../../core/readings.ts";

/** Standby draw, and meters that are not read at the same instant. */
export const NOISE_W = 200;
/** Most batteries take less from here on. */
const TAPER_PERCENT = 90;
const EDGE_PERCENT = 3;

function isFull({ battery, socPercent }: InverterReading): boolean {
  return socPercent === null || socPercent >= Math.min(TAPER_PERCENT, (battery?.maxSocPercent ?? 100) - EDGE_PERCENT);
}

function isEmpty({ battery, socPercent }: InverterReading): boolean {
  return socPercent === null || socPercent <= (battery?.minSocPercent ?? 0) + EDGE_PERCENT;
}

/** All in the direction of the command: `fromGridW` is what the grid contributes to it. */
function keepsTo(orderedW: number, measuredW: number, fromGridW: number | null, atItsEnd: boolean): boolean | null {
  if (measuredW > 1.3 * orderedW + NOISE_W) return fromGridW === null ? null : fromGridW <= NOISE_W;
  if (measuredW >= 0.7 * orderedW - NOISE_W) return true;
  return atItsEnd && measuredW > -NOISE_W ? null : false;
}

/** Whether the measured power fits a command. `null` where that cannot be told. */
export function follows({ mode, powerW }: Command, reading: InverterReading, gridW: number | null): boolean | null {
  const measuredW = reading.powerW;
  if (measuredW === null) return null;
  switch (mode) {
    case "hold":
      return measuredW >= -NOISE_W;
    case "limit_charge":
      return measuredW <= 1.15 * powerW + NOISE_W;
    case "grid_charge":
      return keepsTo(powerW, measuredW, gridW, isFull(reading));
    case "export":
      return keepsTo(powerW, -measuredW, gridW === null ? null : -gridW, isEmpty(reading));
    case "self_consumption":
      if (gridW === null) return Math.abs(measuredW) <= NOISE_W ? true : null;
      // Charging while the house imports, or discharging while it exports.
      return !(Math.abs(measuredW) > NOISE_W && Math.abs(gridW) > 2 * NOISE_W && measuredW * gridW > 0);
  }
}
