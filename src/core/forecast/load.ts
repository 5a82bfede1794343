import { sum } from "../numbers.ts";
import { at, isKnown, replayedDaysAgo, rowsOf, sameClockBefore, type Timeline, wallSlot } from "./timeline.ts";

/** A household's day by the hour, in parts of any size: low at night, a rise at breakfast, the peak in the evening. */
const DEFAULT_SHAPE = [6, 5, 5, 5, 5, 6, 8, 11, 11, 10, 10, 11, 12, 11, 10, 10, 11, 14, 17, 17, 15, 13, 11, 8];
const RECENT_HOURS = 0.5;
const RECENT_FADE_HOURS = 2;
const RECENT_GAIN = 1;
const LEVEL_HOURS = 24;
const LEVEL_GAIN = 0.5;
const LEVEL_FADE_HOURS = 100;

/** The mean of each time of day, or the default profile where that time was never measured. */
function profileOf(loadWh: Float64Array, line: Timeline, defaultDailyWh: number): Float64Array {
  const { perDay, slotHours } = line;
  const totals = new Float64Array(perDay);
  const counts = new Float64Array(perDay);
  for (let index = 0; index < line.now; index++) {
    const measured = at(loadWh, index);
    if (!isKnown(measured)) continue;
    const time = wallSlot(line, index) % perDay;
    totals[time] = at(totals, time) + measured;
    counts[time] = at(counts, time) + 1;
  }
  const whPerPart = (defaultDailyWh * slotHours) / sum(DEFAULT_SHAPE);
  return totals.map((total, time) =>
    at(counts, time) > 0 ? total / at(counts, time) : (DEFAULT_SHAPE[Math.floor(time * slotHours)] ?? 0) * whPerPart,
  );
}

function fadingMean(values: Float64Array, end: number, line: Timeline, hours: number): number {
  const fade = Math.exp(-line.slotHours / hours);
  let total = 0;
  let weights = 0;
  for (let index = end - 1, weight = 1; index >= 0 && weight > 0.1; index--, weight *= fade) {
    total += weight * at(values, index);
    weights += weight;
  }
  return total / weights;
}

/** The load of each future: that of its day, moved by how the last hours differ from that day's. */
export function loadFutures(
  measuredWh: Float64Array,
  line: Timeline,
  daysAgo: readonly number[],
  defaultDailyWh: number,
) {
  const { now, ahead, perDay, slotHours } = line;
  const profile = profileOf(measuredWh, line, defaultDailyWh);
  const loadWh = measuredWh.map((value, index) =>
    isKnown(value) ? Math.max(0, value) : at(profile, wallSlot(line, index) % perDay),
  );
  const recentNow = fadingMean(loadWh, now, line, RECENT_HOURS);
  const levelNow = fadingMean(loadWh, now, line, LEVEL_HOURS);
  const rows = rowsOf(daysAgo.length, ahead);
  const recentFade = Math.exp(-slotHours / RECENT_FADE_HOURS);
  const levelFade = Math.exp(-slotHours / LEVEL_FADE_HOURS);
  rows.forEach((row, member) => {
    const days = daysAgo[member] ?? 1;
    const then = sameClockBefore(line, now, days);
    const scale = ((levelNow + 1) / (fadingMean(loadWh, then, line, LEVEL_HOURS) + 1)) ** LEVEL_GAIN;
    let shift = RECENT_GAIN * (recentNow - scale * fadingMean(loadWh, then, line, RECENT_HOURS));
    let extra = scale - 1;
    for (let lead = 0; lead < ahead; lead++) {
      const source = Math.min(now - 1, sameClockBefore(line, now + lead, replayedDaysAgo(line, days, lead)));
      shift *= recentFade;
      extra *= levelFade;
      row[lead] = Math.max(0, at(loadWh, source) * (1 + extra) + shift);
    }
  });
  return rows;
}
