import type { Fault } from "../core/fault.ts";
import type { Readings } from "../core/readings.ts";
import { knownUntilMs } from "../core/series.ts";
import type { Obstacle } from "./controller.ts";

const SEE_HEALTH = "See the health report.";

export const PLANNER_FAILED: Obstacle = {
  reason: "planner_failed",
  cause: "The planner failed.",
  cure: "It tries again at each cycle. If this lasts, report it with the add-on's log.",
  inverterId: null,
};

/** A gap between published prices can be bridged. A source that has run out cannot. */
export function hasCurrentPrices({ prices }: Readings, nowMs: number): boolean {
  return (knownUntilMs(prices.importPrice) ?? -Infinity) > nowMs;
}

function faultOf({ health }: Readings, id: string, cause: string): Fault {
  return health.find((row) => row.id === id)?.fault ?? { cause, cure: SEE_HEALTH };
}

export function noPricesIn(readings: Readings): Obstacle {
  return {
    reason: "no_prices",
    ...faultOf(readings, "import_price", "No price is published for now."),
    inverterId: null,
  };
}

/** One unknown battery stops the whole plan: left to itself, it would discharge into another that we charge. */
export function obstacleIn(readings: Readings, nowMs: number): Obstacle | null {
  const unreadable = readings.inverters.find(({ battery, socPercent }) => battery === null || socPercent === null);
  const priced = hasCurrentPrices(readings, nowMs);
  if (!readings.connected && (unreadable || !priced)) {
    return {
      reason: "no_connection",
      ...faultOf(readings, "connection", "Home Assistant is not connected."),
      inverterId: null,
    };
  }
  if (readings.inverters.length === 0) {
    return { reason: "no_battery", ...faultOf(readings, "inverters", "No battery is set up."), inverterId: null };
  }
  if (unreadable) {
    const fault = unreadable.fault ?? { cause: `The battery ${unreadable.id} cannot be read.`, cure: SEE_HEALTH };
    return { reason: unreadable.battery ? "no_level" : "no_battery", ...fault, inverterId: unreadable.id };
  }
  return priced ? null : noPricesIn(readings);
}
