import type { Mode } from "../../../core/modes.ts";
import type { Result } from "../../api/results.ts";

export type ChartData = Result<"get_chart">;
export type PlannedPeriod = Result<"get_plan">["periods"][number];
export type Slot = ChartData["slots"][number] & { past: boolean };

export interface Stretch {
  time_start: number;
  time_end: number;
}

export interface Period extends Stretch {
  mode: Mode;
  reason: string;
  /** Only in the plan. */
  power_w?: number;
  /** Only in the journal. */
  applied?: boolean;
}

export interface Line {
  tone: "price" | "export-price" | "sun" | "load" | "level";
  values: (number | null)[];
  dashed?: boolean;
  filled?: boolean;
}

export interface Lines {
  timesMs: number[];
  lines: Line[];
}

export function slotsOf({ past_slots, slots }: ChartData): Slot[] {
  return [...past_slots.map((slot) => ({ ...slot, past: true })), ...slots.map((slot) => ({ ...slot, past: false }))];
}

export function middleOf({ time_start, time_end }: Stretch): number {
  return (time_start + time_end) / 2;
}

/** The journal up to now, and the plan from now on. */
export function periodsOf({ past_periods, now }: ChartData, planned: readonly PlannedPeriod[]): Period[] {
  const ahead = planned.filter(({ time_end }) => time_end > now);
  return [...past_periods, ...ahead.map((period, index) => (index === 0 ? { ...period, time_start: now } : period))];
}

/** Periods in a row that differ only in their reason, as one. */
export function runsOf(periods: readonly Period[]): Period[] {
  const runs: Period[] = [];
  for (const period of periods) {
    const last = runs.at(-1);
    if (last?.mode === period.mode && last.time_end >= period.time_start) last.time_end = period.time_end;
    else runs.push({ ...period });
  }
  return runs;
}

/** The running slot has the plan's first period, whatever stood earlier in it. */
export function periodOf(slot: Slot, periods: readonly Period[], nowMs: number): Period | null {
  const timeMs = slot.past ? middleOf(slot) : Math.max(slot.time_start, nowMs);
  return periods.find(({ time_start, time_end }) => time_start <= timeMs && timeMs < time_end) ?? null;
}

/** A price holds for a whole slot, so each has a point at either end. */
export function priceLines(slots: readonly Slot[]): Lines {
  const stepped = (priceOf: (slot: Slot) => number | null) => slots.flatMap((slot) => [priceOf(slot), priceOf(slot)]);
  return {
    timesMs: slots.flatMap(({ time_start, time_end }) => [time_start, time_end - 1]),
    lines: [
      { tone: "export-price", values: stepped((slot) => slot.export_price_per_kwh) },
      {
        tone: "price",
        filled: true,
        values: stepped((slot) => (slot.price_estimated ? null : slot.import_price_per_kwh)),
      },
      {
        tone: "price",
        dashed: true,
        values: stepped((slot) => (slot.price_estimated ? slot.import_price_per_kwh : null)),
      },
    ],
  };
}

export function powerLines(slots: readonly Slot[]): Lines {
  const inKw = (powerW: number | null) => (powerW === null ? null : powerW / 1000);
  const joinsEstimate = (index: number) => slots[index]?.solar_estimated || slots[index + 1]?.solar_estimated;
  return {
    timesMs: slots.map(middleOf),
    lines: [
      { tone: "sun", filled: true, values: slots.map((slot) => (slot.solar_estimated ? null : inKw(slot.solar_w))) },
      {
        tone: "sun",
        dashed: true,
        values: slots.map((slot, index) => (joinsEstimate(index) ? inKw(slot.solar_w) : null)),
      },
      { tone: "load", values: slots.map((slot) => inKw(slot.load_w)) },
    ],
  };
}

export function levelLines(slots: readonly Slot[]): Lines {
  return {
    timesMs: slots.map((slot) => (slot.past ? middleOf(slot) : slot.time_end)),
    lines: [{ tone: "level", filled: true, values: slots.map((slot) => slot.soc_percent) }],
  };
}
