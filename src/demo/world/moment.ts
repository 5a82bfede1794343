import { localTime } from "../../core/local-time.ts";

export interface Moment {
  /** Days since 1970 on the local calendar. */
  day: number;
  /** On the wall clock, with its fraction. */
  hour: number;
  weekend: boolean;
  /** 1 at midsummer, -1 at midwinter. */
  summer: number;
}

const MIDSUMMER_DAY = 171;
const DAYS_A_YEAR = 365.2425;

export function momentAt(timeMs: number, timeZone: string): Moment {
  const { day, weekday, minuteOfDay } = localTime(timeMs, timeZone);
  const summer = Math.cos((2 * Math.PI * (day - MIDSUMMER_DAY)) / DAYS_A_YEAR);
  return { day, hour: minuteOfDay / 60, weekend: weekday > 5, summer };
}

/** A bell of height 1 around an hour of the day. */
export function around({ hour }: Moment, peakHour: number, widthHours: number): number {
  return Math.exp(-(((hour - peakHour) / widthHours) ** 2));
}
