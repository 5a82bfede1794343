import { localTime } from "../../core/local-time.ts";
import { type Series, seriesOf } from "../../core/series.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, toWattHours } from "../../core/time.ts";
import type { Row, Rows } from "./statistics.ts";

/** The periods that a table of rows covers. */
export interface Span {
  fromMs: number;
  untilMs: number;
  periodMs: number;
  timeZone: string;
}

/** A reading below this share of the one before has fallen to nothing. */
const COLLAPSED = 0.1;
/** Three phases at 43 A. More than this is believed only of a meter that is often near it. */
const HOUSEHOLD_PEAK_W = 30_000;
const PEAK_OVER_USUAL = 5;
const ABSOLUTE_PEAK_W = 500_000;
/** What follows a longer gap holds all that flowed during it. */
const TOLERATED_GAP_PERIODS = 1;

function nearMidnight(startMs: number, timeZone: string): boolean {
  const sinceMidnightMs = [localTime(startMs, timeZone).minuteOfDay * MINUTE_MS, startMs % DAY_MS];
  return sinceMidnightMs.some((ms) => ms <= HOUR_MS || ms >= DAY_MS - HOUR_MS);
}

/** The recorder takes a fall to 0 for a reset, and so counts the whole reading again when the meter comes back. */
function countedTwice(before: number, { value, reading }: Row): boolean {
  return reading !== null && before > 0 && reading >= before && value - (reading - before) >= 0.9 * before;
}

/** A counter that starts afresh each hour looks like that all the time. */
function restartsOften(rows: readonly Row[]): boolean {
  const restarts = rows.filter((row, index) => countedTwice(rows[index - 1]?.reading ?? 0, row));
  return restarts.length > Math.max(3, rows.length / 10);
}

/** Each row's true change: 35.6, 0, 35.6 is nothing, and 35.6, 0, 0.2 is 0.2. Daily counters restart at midnight. */
function withoutDropouts(rows: Rows, timeZone: string): Map<number, number> {
  const changes = new Map<number, number>();
  const trusted = restartsOften([...rows.values()]);
  let before = 0;
  let periodsAtZero = 0;
  for (const [startMs, row] of rows) {
    const { value, reading } = row;
    const fell = reading !== null && before > 0 && reading < before * COLLAPSED;
    const recounted = countedTwice(before, row);
    const suspect = (fell || recounted) && !trusted && (periodsAtZero > 0 || !nearMidnight(startMs, timeZone));
    if (recounted && suspect) {
      const change = (reading ?? before) - before;
      if (change === 0 || periodsAtZero <= TOLERATED_GAP_PERIODS) changes.set(startMs, change);
    } else {
      changes.set(startMs, fell && value < 0 ? Math.max(0, reading) : value);
    }
    periodsAtZero = suspect && reading === 0 ? periodsAtZero + 1 : 0;
    if (periodsAtZero === 0) before = reading ?? 0;
  }
  return changes;
}

function withoutImpossible(series: Series): Series {
  const sizes = new Float64Array(series.values.filter((value) => value !== null)).map(Math.abs).sort();
  const usualWh = sizes[Math.floor(0.9 * (sizes.length - 1))] ?? 0;
  const peakWh = Math.max(toWattHours(HOUSEHOLD_PEAK_W, series.slotMs), PEAK_OVER_USUAL * usualWh);
  const limitWh = Math.min(peakWh, toWattHours(ABSOLUTE_PEAK_W, series.slotMs));
  return {
    ...series,
    values: series.values.map((value) => (value !== null && Math.abs(value) <= limitWh ? value : null)),
  };
}

/** Whether a meter is known to have stood still through a gap, going by the change in the row after it. */
export type StoodStill = (gapMs: number, nextWh: number) => boolean;

export const NEVER: StoodStill = () => false;

function withGapsJudged(series: Series, stoodStill: StoodStill): Series {
  const values = [...series.values];
  let gap = 0;
  series.values.forEach((value, index) => {
    if (value === null) {
      gap += 1;
      return;
    }
    if (gap > 0 && stoodStill(gap * series.slotMs, value)) values.fill(0, index - gap, index);
    else if (gap > TOLERATED_GAP_PERIODS && gap < index && value !== 0) values[index] = null;
    gap = 0;
  });
  return { ...series, values };
}

/** Wh for each period, from a meter's rows. A missing row is a gap. */
export function meterAmounts(rows: Rows, span: Span, stoodStill: StoodStill = NEVER): Series {
  const changes = withoutDropouts(rows, span.timeZone);
  const series = seriesOf(span.fromMs, span.untilMs, span.periodMs, (startMs) => changes.get(startMs) ?? null);
  return withoutImpossible(withGapsJudged(series, stoodStill));
}

export function means(rows: Rows | undefined, { fromMs, untilMs, periodMs }: Span): Series {
  return seriesOf(fromMs, untilMs, periodMs, (startMs) => rows?.get(startMs)?.value ?? null);
}

/** Wh for each period, from a power sensor's rows. */
export function powerAmounts(rows: Rows, span: Span, stoodStill: StoodStill = NEVER): Series {
  const watts = means(rows, span);
  const values = watts.values.map((value) => (value === null ? null : toWattHours(value, span.periodMs)));
  const filled = withGapsJudged({ ...watts, values }, stoodStill).values;
  // A mean holds nothing of the gap before it.
  return withoutImpossible({ ...watts, values: values.map((value, index) => value ?? filled[index] ?? null) });
}
