import { clamp } from "../../core/numbers.ts";
import { MINUTE_MS, toWattHours } from "../../core/time.ts";
import type { EntityState } from "../link.ts";
import { numberOf, unitOf } from "../state-values.ts";

/** Long enough for Core or an integration to restart. */
export const LONGEST_OUTAGE_MS = 10 * MINUTE_MS;
/** A Modbus gateway that restarts reports 0 for a poll or two. */
const SUDDEN_ZERO_DOUBTED_MS = 3 * MINUTE_MS;
const SUDDEN_FALL_PERCENT = 15;

/** Below this, power is standby draw or a sensor's offset, and moves no level. */
const REAL_FLOW_W = 200;
/** Cloud integrations report every 5 to 15 minutes. */
const FROZEN_AFTER_MS = 30 * MINUTE_MS;
const FROZEN_AFTER_PERCENT = 5;
/** For a large battery, whose sensor may still show only whole percents. */
const FROZEN_AFTER_WH = 2500;
const FROZEN_AT_LEAST_PERCENT = 2;

export interface Level {
  /** `held`: the last good value stands in. `frozen`: it does not move although energy flows. */
  status: "live" | "held" | "lost" | "frozen";
  percent: number | null;
  updatedAtMs: number | null;
}

/** With no unit, 0.6 may be a share as well as a percentage. */
export function hasDoubtfulUnit(state: EntityState | null): boolean {
  const [unit, value] = [unitOf(state), numberOf(state)];
  return unit === null ? value !== null && value > 0 && value < 1 : unit !== "%";
}

function percentOf(state: EntityState | null): number | null {
  const value = numberOf(state);
  return value === null || value < 0 || value > 101 || hasDoubtfulUnit(state) ? null : Math.min(value, 100);
}

/** Follows one battery's level. It must see each change of the level or the power, and a tick now and then. */
export function createLevelTracker() {
  let good: { percent: number; updatedAtMs: number } | null = null;
  let unknownSinceMs: number | null = null;
  let zeroSinceMs: number | null = null;
  /** What has flowed since the level last moved. */
  let flow = { netWh: 0, durationMs: 0 };
  let frozen = false;
  let last = { elapsedMs: 0, powerW: 0 };

  function believed(percent: number | null, elapsedMs: number): number | null {
    const sudden = percent === 0 && (good?.percent ?? 0) > SUDDEN_FALL_PERCENT;
    zeroSinceMs = sudden ? (zeroSinceMs ?? elapsedMs) : null;
    return zeroSinceMs !== null && elapsedMs - zeroSinceMs < SUDDEN_ZERO_DOUBTED_MS ? null : percent;
  }

  function countFlow(elapsedMs: number, powerW: number | null): void {
    if (Math.abs(last.powerW) >= REAL_FLOW_W) {
      flow.netWh += toWattHours(last.powerW, elapsedMs - last.elapsedMs);
      flow.durationMs += elapsedMs - last.elapsedMs;
    }
    // A full battery goes on taking power while it balances its cells.
    const balancing = (good?.percent ?? 0) >= 99 && (powerW ?? 0) > 0;
    last = { elapsedMs, powerW: balancing ? 0 : (powerW ?? 0) };
  }

  function isFrozen(capacityWh: number): boolean {
    const percentWh = capacityWh / 100;
    const enoughWh = clamp(FROZEN_AFTER_WH, FROZEN_AT_LEAST_PERCENT * percentWh, FROZEN_AFTER_PERCENT * percentWh);
    return flow.durationMs >= FROZEN_AFTER_MS && Math.abs(flow.netWh) >= enoughWh;
  }

  return function see(state: EntityState | null, powerW: number | null, capacityWh: number, elapsedMs: number): Level {
    const percent = believed(percentOf(state), elapsedMs);
    countFlow(elapsedMs, powerW);
    if (state && percent !== null) {
      if (percent !== good?.percent) [flow, frozen] = [{ netWh: 0, durationMs: 0 }, false];
      good = { percent, updatedAtMs: state.lastUpdatedMs };
    }
    unknownSinceMs = percent === null ? (unknownSinceMs ?? elapsedMs) : null;
    frozen ||= isFrozen(capacityWh);
    const updatedAtMs = good?.updatedAtMs ?? null;
    if (!good || elapsedMs - (unknownSinceMs ?? elapsedMs) >= LONGEST_OUTAGE_MS)
      return { status: "lost", percent: null, updatedAtMs };
    if (frozen) return { status: "frozen", percent: null, updatedAtMs };
    return { status: percent === null ? "held" : "live", percent: good.percent, updatedAtMs };
  };
}
