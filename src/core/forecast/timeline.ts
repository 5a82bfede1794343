import { utcOffsetMs } from "../local-time.ts";
import { DAY_MS, HOUR_MS, slotStart } from "../time.ts";
import type { ForecastInputs } from "./types.ts";

/** Each of this many past days is replayed as a future. */
export const REPLAYED_DAYS = 28;
/** How much history a forecast reads: the replayed days, and what led up to the oldest. */
export const HISTORY_DAYS = REPLAYED_DAYS + 2;

/** Slots from the start of the history to the end of the horizon, by index. */
export interface Timeline {
  startMs: number;
  slotMs: number;
  slotHours: number;
  perDay: number;
  /** The slot that contains the present. */
  now: number;
  /** Slots in the horizon. */
  ahead: number;
  /** The wall clock at index 0, in slots since 1970. */
  wallStart: number;
  /** From this index on, the wall clock is `wallJump` slots further on: summer time began or ended. */
  jumpAt: number;
  wallJump: number;
}

export function timelineOf({ nowMs, slotMs, horizonMs, timeZone }: ForecastInputs): Timeline {
  const perDay = DAY_MS / slotMs;
  const now = HISTORY_DAYS * perDay;
  const ahead = Math.max(1, Math.ceil(horizonMs / slotMs));
  const startMs = slotStart(nowMs, slotMs) - now * slotMs;
  const offsetAt = (index: number) => Math.round(utcOffsetMs(startMs + index * slotMs, timeZone) / slotMs);
  const firstOffset = offsetAt(0);
  const wallJump = offsetAt(now + ahead) - firstOffset;
  let jumpAt = now + ahead;
  for (let before = 0; wallJump !== 0 && jumpAt - before > 1; ) {
    const middle = (before + jumpAt) >> 1;
    if (offsetAt(middle) === firstOffset) before = middle;
    else jumpAt = middle;
  }
  const wallStart = startMs / slotMs + firstOffset;
  return { startMs, slotMs, slotHours: slotMs / HOUR_MS, perDay, now, ahead, wallStart, jumpAt, wallJump };
}

/** The wall clock at an index, in slots since 1970. */
export function wallSlot(line: Timeline, index: number): number {
  return line.wallStart + index + (index >= line.jumpAt ? line.wallJump : 0);
}

/** The index at which the wall clock showed the same time, `days` earlier. */
export function sameClockBefore(line: Timeline, index: number, days: number): number {
  const earlier = index - days * line.perDay;
  return index >= line.jumpAt && earlier < line.jumpAt ? earlier + line.wallJump : earlier;
}

/** `day` counts from 1970-01-01, which was a Thursday. */
export function isWeekendDay(day: number): boolean {
  return (day + 3) % 7 >= 5;
}

/** Whether the day `daysBefore` that of an index is a Saturday or a Sunday. */
export function isWeekend(line: Timeline, index: number, daysBefore = 0): boolean {
  return isWeekendDay(Math.floor(wallSlot(line, index) / line.perDay) - daysBefore);
}

/**
 * How many days back the future that replays from `daysAgo` finds the horizon's day number `day`. Where it has caught
 * up with the present, it starts over.
 */
export function replayedDaysAgo(daysAgo: number, day: number): number {
  return daysAgo * (1 + Math.floor(day / daysAgo));
}
