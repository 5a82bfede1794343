import { HOUR_MS, slotStart } from "../../core/time.ts";
import type { Term } from "../detection/setup.ts";
import { means, meterAmounts, NEVER, powerAmounts, type Span, type StoodStill } from "./amounts.ts";
import type { MeterArchive } from "./archive.ts";
import { HISTORY_MS, RECENT_MS } from "./archive.ts";
import { PERIOD_MS, type Period } from "./statistics.ts";

/** One value for each period of a table's span. */
export type Column = readonly (number | null)[];

/** The archive's rows of one period length, cleaned and lined up. */
export interface Table {
  span: Span;
  /** The signed sum in Wh: unknown where any term is. All 0 for no terms. */
  energy(terms: readonly Term[], stoodStill?: StoodStill): Column;
  level(statisticId: string | null): Column;
}

export function combine(one: Column, other: Column, join: (one: number, other: number) => number): Column {
  return one.map((value, index) => {
    const second = other[index] ?? null;
    return value === null || second === null ? null : join(value, second);
  });
}

export function tableOf(archive: MeterArchive, period: Period, timeZone: string): Table {
  const periodMs = PERIOD_MS[period];
  const fromMs = slotStart(archive.atMs, HOUR_MS) - (period === "hour" ? HISTORY_MS : RECENT_MS);
  const span = { fromMs, untilMs: slotStart(archive.atMs, periodMs), periodMs, timeZone };
  const unknown = means(undefined, span).values;
  const cleaned = new Map<string, { stoodStill: StoodStill; column: Column }>();

  function clean(statisticId: string, stoodStill: StoodStill): Column {
    const rows = archive.rows[period].get(statisticId) ?? new Map();
    const kind = archive.measures.get(statisticId)?.kind;
    if (kind === "meter") return meterAmounts(rows, span, stoodStill).values;
    return kind === "power" ? powerAmounts(rows, span, stoodStill).values : unknown;
  }

  function amounts(statisticId: string, stoodStill: StoodStill): Column {
    const before = cleaned.get(statisticId);
    const column = before?.stoodStill === stoodStill ? before.column : clean(statisticId, stoodStill);
    cleaned.set(statisticId, { stoodStill, column });
    return column;
  }

  return {
    span,
    energy: (terms, stoodStill = NEVER) =>
      terms.reduce<Column>(
        (total, { statisticId, sign }) =>
          combine(total, amounts(statisticId, stoodStill), (sum, wh) => sum + sign * wh),
        unknown.map(() => 0),
      ),
    level: (statisticId) =>
      means(archive.rows[period].get(statisticId ?? ""), span).values.map((percent) =>
        percent !== null && percent >= 0 && percent <= 100 ? percent : null,
      ),
  };
}
