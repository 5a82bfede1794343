import { DAY_MS } from "../time.ts";

export const PERIODS = [
  "today",
  "yesterday",
  "last_7_days",
  "last_30_days",
  "this_month",
  "last_month",
  "this_year",
  "last_year",
  "all",
] as const;

export type Period = (typeof PERIODS)[number];

/** "2026-12-25", for a day counted from 1970-01-01. */
export function dateOfDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** The first and the last day of a period, both included. */
export function daysOf(period: Period, today: number): [first: number, last: number] {
  const date = new Date(today * DAY_MS);
  const month = date.getUTCMonth();
  const firstOf = (monthOfThisYear: number) => Date.UTC(date.getUTCFullYear(), monthOfThisYear) / DAY_MS;
  const spans: Record<Period, [number, number]> = {
    today: [today, today],
    yesterday: [today - 1, today - 1],
    last_7_days: [today - 6, today],
    last_30_days: [today - 29, today],
    this_month: [firstOf(month), today],
    last_month: [firstOf(month - 1), firstOf(month) - 1],
    this_year: [firstOf(0), today],
    last_year: [firstOf(-12), firstOf(0) - 1],
    all: [0, today],
  };
  return spans[period];
}
