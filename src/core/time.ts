export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** How far the plan looks ahead. */
export const HORIZON_MS = 48 * HOUR_MS;

/** The start of the slot that contains `timeMs`. Slots are aligned to UTC. */
export function slotStart(timeMs: number, slotMs: number): number {
  return Math.floor(timeMs / slotMs) * slotMs;
}

export function toWatts(energyWh: number, durationMs: number): number {
  return (energyWh * HOUR_MS) / durationMs;
}

export function toWattHours(powerW: number, durationMs: number): number {
  return (powerW * durationMs) / HOUR_MS;
}
