import { clamp, sum } from "../numbers.ts";
import { at, isKnown, rowsOf } from "./columns.ts";
import { completed, dailyMeans, fadePerSlot, fadingMean, lagOf } from "./history.ts";
import { replayedDaysAgo, type Timeline, wallSlot } from "./timeline.ts";
import { type Week, weekOf } from "./week.ts";

/** A household's day by the hour, in parts of any size: low at night, a rise at breakfast, the peak in the evening. */
const DEFAULT_SHAPE = [6, 5, 5, 5, 5, 6, 8, 11, 11, 10, 10, 11, 12, 11, 10, 10, 11, 14, 17, 17, 15, 13, 11, 8];

/** What runs in the house right now goes on for a while. */
const RECENT_HOURS = 0.5;
const RECENT_FADE_HOURS = 2;
/** A cold spell or a visit lasts for days. */
const LEVEL_HOURS = 24;
const LEVEL_GAIN = 0.5;
const LEVEL_FADE_HOURS = 100;
const MOST_LEVEL_CHANGE = 1.6;
/** A day is odd when it used this many times as much as any other, among at least so many days. */
const ODD_DAY_FACTOR = 1.5;
const LEAST_DAYS_TO_COMPARE = 4;

/** The history as the wall clock of the present would have it, since people keep their hours when the clocks change. */
function byWallClock(measuredWh: Float64Array, line: Timeline): Float64Array {
  const { jumpAt, wallJump, now } = line;
  if (jumpAt > now || wallJump === 0) return measuredWh.slice();
  const moved = measuredWh.slice().fill(Number.NaN, 0, jumpAt);
  moved.set(
    measuredWh.subarray(Math.max(0, wallJump), Math.max(0, jumpAt + Math.min(0, wallJump))),
    Math.max(0, -wallJump),
  );
  return moved;
}

/** Forgets the one calendar day, if any, that stands far above all the others. */
function forgetOddDay(loadWh: Float64Array, line: Timeline): void {
  const { perDay, now } = line;
  const days: { start: number; totalWh: number }[] = [];
  for (let start = now - (wallSlot(line, now) % perDay) - perDay; start >= 0; start -= perDay) {
    let totalWh = 0;
    for (let index = start; index < start + perDay; index++) totalWh += at(loadWh, index) || 0;
    if (totalWh > 0) days.push({ start, totalWh });
  }
  const [highest, second] = days.sort((one, other) => other.totalWh - one.totalWh);
  if (days.length >= LEAST_DAYS_TO_COMPARE && highest && second && highest.totalWh > ODD_DAY_FACTOR * second.totalWh) {
    loadWh.fill(Number.NaN, highest.start, highest.start + perDay);
  }
}

/** The mean of each time of day, or the default profile where that time was never measured. */
function usualDay(loadWh: Float64Array, line: Timeline, defaultDailyWh: number): Float64Array {
  const { perDay, slotHours, now } = line;
  const whPerPart = (defaultDailyWh * slotHours) / sum(DEFAULT_SHAPE);
  return dailyMeans(loadWh, perDay).map((meanWh, time) => {
    const hour = Math.floor(((wallSlot(line, now) + time) % perDay) * slotHours);
    return isKnown(meanWh) ? meanWh : (DEFAULT_SHAPE[hour] ?? 0) * whPerPart;
  });
}

/** Fills `row` with the load from `daysAgo` on, each day made into the kind of day that it stands for. */
function replayInto(row: Float64Array, loadWh: Float64Array, week: Week, line: Timeline, daysAgo: number): void {
  const { now, perDay, jumpAt, wallJump } = line;
  for (let lead = 0; lead < row.length; lead++) {
    const wallLead = Math.max(0, jumpAt > now && now + lead >= jumpAt ? lead + wallJump : lead);
    const day = Math.floor(wallLead / perDay);
    const source = now + wallLead - replayedDaysAgo(daysAgo, day) * perDay;
    const kinds = at(week.weekend, now + wallLead) - at(week.weekend, source);
    row[lead] = Math.max(0, at(loadWh, source) + kinds * at(week.extraWh, wallLead - day * perDay));
  }
}

/** The load of each future: that of its day, moved by how the last hour and the last day differ from that day's. */
export function loadFutures(
  measuredWh: Float64Array,
  line: Timeline,
  days: number,
  defaultDailyWh: number,
): Float64Array[] {
  const { now, ahead, perDay } = line;
  const knownWh = byWallClock(measuredWh, line);
  forgetOddDay(knownWh, line);
  const loadWh = completed(knownWh, usualDay(knownWh, line, defaultDailyWh));
  const week = weekOf(knownWh, line);
  const lag = lagOf(knownWh, line);
  const end = now - (lag ?? 0);
  const recentWh = fadingMean(loadWh, end, line, RECENT_HOURS);
  const levelWh = fadingMean(loadWh, end, line, LEVEL_HOURS);
  const recentFade = fadePerSlot(line, RECENT_FADE_HOURS);
  const levelFade = fadePerSlot(line, LEVEL_FADE_HOURS);
  const rows = rowsOf(days, ahead);
  rows.forEach((row, member) => {
    replayInto(row, loadWh, week, line, member + 1);
    if (lag === null) return;
    const then = end - (member + 1) * perDay;
    const levelRatio = (levelWh + 1) / (fadingMean(loadWh, then, line, LEVEL_HOURS) + 1);
    const scale = clamp(levelRatio ** LEVEL_GAIN, 1 / MOST_LEVEL_CHANGE, MOST_LEVEL_CHANGE);
    let shiftWh = (recentWh - scale * fadingMean(loadWh, then, line, RECENT_HOURS)) * recentFade ** lag;
    let growth = scale - 1;
    for (let lead = 0; lead < ahead; lead++) {
      shiftWh *= recentFade;
      growth *= levelFade;
      row[lead] = Math.max(0, at(row, lead) * (1 + growth) + shiftWh);
    }
  });
  return rows;
}
