import { atLocalTime } from "../local-time.ts";
import { sumOf } from "../numbers.ts";
import { DAY_MS } from "../time.ts";
import type { DayTotals, Gain } from "./day-totals.ts";

/** Money, net of wear and of the change in level. Positive is saved. */
export interface Savings {
  battery: number;
  /** `null` where control was never on. */
  planning: number | null;
  /** `null` where it was never off. */
  advice: number | null;
}

/** Days in a row on each of which some time could not be counted. */
export interface Gap {
  firstDay: number;
  lastDay: number;
  missingMs: number;
}

/** A loss below this part of a kWh's price is rounding. */
const NOTICEABLE_KWH = 0.02;

/**
 * What a kWh left in the battery counts for. It is what refilling costs, so that charging at the cheapest hour is
 * neither gain nor loss until the energy is used. One price holds for a whole report, so that its days add up.
 */
export function storedPricePerKwh(days: readonly DayTotals[]): number {
  return Math.max(0, sumOf(days, ({ refillPricePerKwh }) => refillPricePerKwh) / Math.max(1, days.length));
}

export function savingsOf(days: readonly DayTotals[], pricePerKwh: number): Savings {
  const net = (gainOf: (day: DayTotals) => Gain) =>
    sumOf(days, (day) => gainOf(day).money + (gainOf(day).storedWh * pricePerKwh) / 1000);
  return {
    battery: net(({ battery }) => battery),
    planning: days.some(({ controlledMs }) => controlledMs > 0) ? net(({ planning }) => planning) : null,
    advice: days.some(({ advisedMs }) => advisedMs > 0) ? net(({ advice }) => advice) : null,
  };
}

/** Days on which the plan did worse than self-consumption, or the battery worse than none. The worst comes first. */
export function losingDays(days: readonly DayTotals[], pricePerKwh: number): DayTotals[] {
  const worstOf = (day: DayTotals) => {
    const { battery, planning, advice } = savingsOf([day], pricePerKwh);
    return Math.min(battery + (planning ?? 0), (planning ?? 0) + (advice ?? 0));
  };
  return days
    .map((day) => ({ day, worst: worstOf(day) }))
    .filter(({ worst }) => worst < -NOTICEABLE_KWH * pricePerKwh - Number.EPSILON)
    .sort((one, other) => one.worst - other.worst)
    .map(({ day }) => day);
}

/** Time after `countedUntilMs` is not yet due, and so no gap. */
export function gapsIn(
  days: readonly DayTotals[],
  span: { firstDay: number; lastDay: number; countedUntilMs: number; timeZone: string },
): Gap[] {
  const countedMs = new Map(days.map(({ day, controlledMs, advisedMs }) => [day, controlledMs + advisedMs]));
  const midnightMs = (day: number) => Math.min(span.countedUntilMs, atLocalTime(day, 0, span.timeZone));
  const gaps: Gap[] = [];
  for (let day = span.firstDay; day <= span.lastDay; day++) {
    const counted = countedMs.get(day) ?? 0;
    // Looking a day's length up is slow, and nearly every day is whole.
    const missingMs = counted >= DAY_MS ? 0 : midnightMs(day + 1) - midnightMs(day) - counted;
    if (missingMs <= 0) continue;
    const before = gaps.at(-1)?.lastDay === day - 1 ? gaps.pop() : undefined;
    gaps.push({ firstDay: before?.firstDay ?? day, lastDay: day, missingMs: missingMs + (before?.missingMs ?? 0) });
  }
  return gaps;
}
