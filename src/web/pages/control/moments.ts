import { DAY_MS } from "../../../core/time.ts";

// A date and time field's text ("2026-03-01T18:00") is on the home's clock. Read as UTC, it can be counted in days.

function daysLater(field: string, days: number, clock: string): string {
  return `${new Date(Date.parse(`${field}Z`) + days * DAY_MS).toISOString().slice(0, 10)}T${clock}`;
}

/** The next time that the clock shows `clock`, on `weekday` (0 is Sunday) if one is given. */
export function nextAt(field: string, clock: string, weekday?: number): string {
  const week = Array.from({ length: 8 }, (_, days) => daysLater(field, days, clock));
  const fits = (moment: string) => weekday === undefined || new Date(`${moment}Z`).getUTCDay() === weekday;
  return week.find((moment) => moment > field && fits(moment)) ?? field;
}
