import { ceilingWh, floorWh, type Site, storedWhAt } from "../battery.ts";
import type { Forecast } from "../forecast/types.ts";
import { atLocalTime, localTime } from "../local-time.ts";
import type { Command, Mode } from "../modes.ts";
import { sumOf } from "../numbers.ts";
import type { PlanRequest } from "./types.ts";

/** What the plan may do in one slot. */
export interface Stage {
  startMs: number;
  durationMs: number;
  /** The part of the forecast's slot that is still to come. */
  share: number;
  modes: readonly Mode[];
  forced: Command | null;
  /** The sun charges no further. Below the ceiling while the battery must not be full yet. */
  sunCeilingWh: number;
}

/** A level to reach by the end of a slot. */
export interface Target {
  slot: number;
  storedWh: number;
  cause: "goal" | "backup_reserve";
}

/** A request, worked out slot by slot. */
export interface Problem extends Site {
  forecast: Forecast;
  stages: readonly Stage[];
  targets: readonly Target[];
  storedWh: number;
  /** A typical price. Every sum of money in the planner is a multiple of it, so the currency does not matter. */
  priceScale: number;
  /** What a kWh left at the end of the horizon is worth. */
  endValuePerKwh: number;
}

/** A level that wobbles this close to where it should be starts no charge and no sale. */
export const DEAD_BAND_PERCENT = 3;
/** The part of the usable range that stays free until the "not full before" time. */
const KEPT_FREE = 0.1;
/** The reserve is restored by the next of these local times: after the night's cheap hours, or after the day's sun. */
const RESERVE_DEADLINE_MINUTES = [6 * 60, 18 * 60, 30 * 60];

function allowedModes({ modes, rules }: PlanRequest): Mode[] {
  const ruledOut = (mode: Mode) =>
    (mode === "export" && !rules.allowExport) ||
    (mode === "limit_charge" && !rules.peakShaving && rules.notFullBeforeMinute === null);
  return modes.filter((mode) => !ruledOut(mode));
}

function sunCeilingWh(request: PlanRequest, startMs: number, modes: readonly Mode[]): number {
  const { notFullBeforeMinute } = request.rules;
  const early =
    notFullBeforeMinute !== null &&
    modes.includes("limit_charge") &&
    localTime(startMs, request.forecast.timeZone).minuteOfDay < notFullBeforeMinute;
  return ceilingWh(request) - (early ? KEPT_FREE * (ceilingWh(request) - floorWh(request)) : 0);
}

function stagesOf(request: PlanRequest): Stage[] {
  const { forecast, forced, modesNow, nowMs } = request;
  const allowed = allowedModes(request);
  return forecast.slots.map((slot, index) => {
    const startMs = index === 0 ? Math.min(Math.max(nowMs, slot.startMs), slot.endMs - 1) : slot.startMs;
    const durationMs = slot.endMs - startMs;
    const modes = index === 0 && modesNow ? allowed.filter((mode) => modesNow.includes(mode)) : allowed;
    // A command that ends inside a later slot counts for that slot if it takes up the greater part.
    const isForced = forced && forced.untilMs > (index === 0 ? nowMs : startMs + durationMs / 2);
    return {
      startMs,
      durationMs,
      share: durationMs / forecast.slotMs,
      modes,
      forced: isForced ? forced.command : null,
      sunCeilingWh: isForced ? ceilingWh(request) : sunCeilingWh(request, startMs, modes),
    };
  });
}

function targetOf(request: PlanRequest, socPercent: number, byMs: number, cause: Target["cause"]): Target {
  const lastInTime = request.forecast.slots.findLastIndex(({ endMs }) => endMs <= byMs);
  const storedWh = Math.min(storedWhAt(request.battery, socPercent), ceilingWh(request));
  return { slot: Math.max(0, lastInTime), storedWh, cause };
}

function reserveTargets(request: PlanRequest): Target[] {
  const { battery, rules, socPercent, previous, nowMs, forecast } = request;
  const slackPercent = previous.mode === "grid_charge" ? 0 : DEAD_BAND_PERCENT;
  const reservePercent = rules.backupReservePercent;
  if (reservePercent <= battery.minSocPercent || socPercent >= reservePercent - slackPercent) return [];
  const { day, minuteOfDay } = localTime(nowMs, forecast.timeZone);
  const deadlineMinute = RESERVE_DEADLINE_MINUTES.find((minute) => minute > minuteOfDay) ?? minuteOfDay;
  return [targetOf(request, reservePercent, atLocalTime(day, deadlineMinute, forecast.timeZone), "backup_reserve")];
}

function goalTargets(request: PlanRequest): Target[] {
  const { goal, nowMs } = request;
  return goal && goal.byMs > nowMs ? [targetOf(request, goal.socPercent, goal.byMs, "goal")] : [];
}

export function problemOf(request: PlanRequest): Problem {
  const { battery, rules, forecast } = request;
  const { slots } = forecast;
  const meanPrice =
    sumOf(slots, (slot) => Math.max(Math.abs(slot.importPrice), Math.abs(slot.exportPrice))) / slots.length;
  const lowestPrice = slots.reduce((lowest, slot) => Math.min(lowest, slot.importPrice), Infinity);
  return {
    battery,
    rules,
    forecast,
    stages: stagesOf(request),
    targets: [...reserveTargets(request), ...goalTargets(request)],
    storedWh: storedWhAt(battery, request.socPercent),
    // Where everything is free, any scale does.
    priceScale: meanPrice + battery.wearCostPerKwh || 1,
    endValuePerKwh: Math.max(0, (lowestPrice - battery.wearCostPerKwh) * battery.dischargeEfficiency),
  };
}
