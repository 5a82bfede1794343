import * as z from "zod";
import { round, sumOf } from "../../core/numbers.ts";
import type { DayTotals } from "../../core/savings/day-totals.ts";
import { dateOfDay } from "../../core/savings/periods.ts";
import { losingDays, savingsOf, storedPricePerKwh } from "../../core/savings/report.ts";
import { HOUR_MS } from "../../core/time.ts";
import { numberOrNull, roundMoney, roundPrice } from "./fields.ts";

const MOST_DAYS_LISTED = 31;
const WORST_DAYS_LISTED = 5;

const figures = {
  total_saving: z.number().describe("battery_saving and planning_saving together, against having no battery."),
  battery_saving: z.number().describe("What the battery earns without planning."),
  planning_saving: numberOrNull.describe("What planning added while control was on."),
  estimated_planning_saving: numberOrNull.describe("What it would have added while control was off. Simulated."),
  counted_hours: z.number(),
};

const row = z.object({ date: z.string().describe("Local: a day, or a month."), ...figures });

export const savingsOutput = {
  ...figures,
  currency: z.string(),
  controlled_hours: z.number(),
  cost_without_battery: z.number(),
  stored_value_per_kwh: z.number().describe("The price at which a change in level is counted."),
  losing_day_count: z.number(),
  losing_days: z.array(row).describe(`The worst ${WORST_DAYS_LISTED}.`),
  breakdown_by: z.enum(["day", "month"]),
  breakdown: z.array(row),
};

export function hoursOf(durationMs: number): number {
  return round(durationMs / HOUR_MS, 2);
}

function figuresOf(days: readonly DayTotals[], pricePerKwh: number) {
  const { battery, planning, advice } = savingsOf(days, pricePerKwh);
  return {
    total_saving: roundMoney(battery + (planning ?? 0)),
    battery_saving: roundMoney(battery),
    planning_saving: planning === null ? null : roundMoney(planning),
    estimated_planning_saving: advice === null ? null : roundMoney(advice),
    counted_hours: hoursOf(sumOf(days, ({ controlledMs, advisedMs }) => controlledMs + advisedMs)),
  };
}

export function savingsView(days: readonly DayTotals[], currency: string): z.output<z.ZodObject<typeof savingsOutput>> {
  const pricePerKwh = storedPricePerKwh(days);
  const losing = losingDays(days, pricePerKwh);
  const byMonth = days.length > MOST_DAYS_LISTED;
  const groups = new Map<string, DayTotals[]>();
  for (const totals of days) {
    const date = dateOfDay(totals.day).slice(0, byMonth ? "2026-12".length : undefined);
    groups.set(date, [...(groups.get(date) ?? []), totals]);
  }
  return {
    ...figuresOf(days, pricePerKwh),
    currency,
    controlled_hours: hoursOf(sumOf(days, ({ controlledMs }) => controlledMs)),
    cost_without_battery: roundMoney(sumOf(days, ({ noBatteryCost }) => noBatteryCost)),
    stored_value_per_kwh: roundPrice(pricePerKwh),
    losing_day_count: losing.length,
    losing_days: losing
      .slice(0, WORST_DAYS_LISTED)
      .map((totals) => ({ date: dateOfDay(totals.day), ...figuresOf([totals], pricePerKwh) })),
    breakdown_by: byMonth ? "month" : "day",
    breakdown: [...groups].map(([date, group]) => ({ date, ...figuresOf(group, pricePerKwh) })),
  };
}
