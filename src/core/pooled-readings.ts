import type { Decision } from "./decision.ts";
import { poolBattery } from "./fleet/pool.ts";
import type { Battery } from "./house.ts";
import { sum } from "./numbers.ts";
import type { Home, InverterReading } from "./readings.ts";

export type LiveReadings = ReturnType<Home["live"]>;

/** The whole is unknown as soon as one part is. */
function allKnown<Part>(parts: readonly (Part | null)[]): Part[] | null {
  const known = parts.filter((part) => part !== null);
  return known.length > 0 && known.length === parts.length ? known : null;
}

export function pooledBatteryOf(inverters: readonly InverterReading[]): Battery | null {
  const members = allKnown(inverters.map(({ battery }) => battery && { battery, socPercent: 0 }));
  return members && poolBattery(members).battery;
}

/** The house as one battery and one meter. */
export function measure({ inverters, power }: LiveReadings): Decision["measured"] {
  const members = allKnown(
    inverters.map(({ battery, socPercent }) => (battery && socPercent !== null ? { battery, socPercent } : null)),
  );
  const powersW = allKnown(inverters.map(({ powerW }) => powerW));
  const onlyLevel = inverters.length === 1 ? (inverters[0]?.socPercent ?? null) : null;
  return {
    socPercent: members ? poolBattery(members).socPercent : onlyLevel,
    batteryW: powersW && sum(powersW),
    ...power,
  };
}

/** All that the house draws, less the sun. The meter is asked first, since it also sees the car. */
export function demandWattsOf({ gridW, batteryW, loadW, solarW }: Decision["measured"]): number | null {
  if (gridW !== null && batteryW !== null) return gridW - batteryW;
  return loadW === null ? null : loadW - (solarW ?? 0);
}
