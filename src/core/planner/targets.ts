import { ceilingWh, storedWhAt } from "../battery.ts";
import { atLocalTime, localTime } from "../local-time.ts";
import type { PlanRequest } from "./types.ts";

/** A level to reach by the end of a slot. */
export interface Target {
  untilMs: number;
  storedWh: number;
  cause: "goal" | "backup_reserve";
}

/** A level that wobbles this close to where it should be starts no charge and no sale. */
export const DEAD_BAND_PERCENT = 3;

/** The reserve is restored by the next of these local times: after the night's cheap hours, or after the day's sun. */
const RESERVE_DEADLINE_MINUTES = [6 * 60, 18 * 60, 30 * 60];

function targetOf(request: PlanRequest, socPercent: number, byMs: number, cause: Target["cause"]): Target {
  const { slots } = request.forecast;
  const lastInTime = slots.findLast(({ endMs }) => endMs <= byMs) ?? slots[0];
  const storedWh = Math.min(storedWhAt(request.battery, socPercent), ceilingWh(request));
  return { untilMs: lastInTime?.endMs ?? byMs, storedWh, cause };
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

export function targetsOf(request: PlanRequest): Target[] {
  return [...reserveTargets(request), ...goalTargets(request)];
}
