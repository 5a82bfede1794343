import type { LiveReadings } from "../core/pooled-readings.ts";

/** A level that has moved this far since the plan was made calls for a new one. */
const LEVEL_STEP_PERCENT = 5;

export function changedMaterially(atPlan: LiveReadings, now: LiveReadings): boolean {
  if (atPlan.car.charging !== now.car.charging || atPlan.car.waitingForSun !== now.car.waitingForSun) return true;
  return now.inverters.some(({ socPercent, socLive }, index) => {
    const before = atPlan.inverters[index];
    if (!before || before.socLive !== socLive) return true;
    if (before.socPercent === null || socPercent === null) return before.socPercent !== socPercent;
    return Math.abs(socPercent - before.socPercent) >= LEVEL_STEP_PERCENT;
  });
}
