import { Temporal } from "temporal-polyfill";
import { DAY_MS, MINUTE_MS, slotStart } from "./time.ts";

export interface LocalTime {
  /** Days since 1970-01-01 on the local calendar. */
  day: number;
  /** 1 is Monday, 7 is Sunday. */
  weekday: number;
  /** What the wall clock shows, as minutes after 00:00. Only for matching and display: days differ in length. */
  minuteOfDay: number;
}

const MAX_REMEMBERED_DAYS = 4096;
const offsetsAtUtcMidnight = new Map<string, Map<number, number>>();

function lookUpOffsetMs(timeMs: number, timeZone: string): number {
  const instant = Temporal.Instant.fromEpochMilliseconds(Math.floor(timeMs));
  return instant.toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;
}

function offsetAtMidnightMs(utcMidnightMs: number, timeZone: string): number {
  const known = offsetsAtUtcMidnight.get(timeZone) ?? new Map<number, number>();
  let offsetMs = known.get(utcMidnightMs);
  if (offsetMs === undefined) {
    offsetMs = lookUpOffsetMs(utcMidnightMs, timeZone);
    if (known.size >= MAX_REMEMBERED_DAYS) known.clear();
    offsetsAtUtcMidnight.set(timeZone, known.set(utcMidnightMs, offsetMs));
  }
  return offsetMs;
}

/** A look-up is slow, so it is made for each instant only on the two days a year when the offset changes. */
export function utcOffsetMs(timeMs: number, timeZone: string): number {
  const midnightMs = slotStart(timeMs, DAY_MS);
  const offsetMs = offsetAtMidnightMs(midnightMs, timeZone);
  return offsetMs === offsetAtMidnightMs(midnightMs + DAY_MS, timeZone) ? offsetMs : lookUpOffsetMs(timeMs, timeZone);
}

export function localTime(timeMs: number, timeZone: string): LocalTime {
  const wallMs = timeMs + utcOffsetMs(timeMs, timeZone);
  const day = Math.floor(wallMs / DAY_MS);
  // 1970-01-01 was a Thursday.
  const weekday = ((((day + 3) % 7) + 7) % 7) + 1;
  return { day, weekday, minuteOfDay: Math.floor((wallMs - day * DAY_MS) / MINUTE_MS) };
}

/** The instant of a wall-clock time. A repeated time is the first of the two; a skipped one moves forward. */
export function atLocalTime(day: number, minuteOfDay: number, timeZone: string): number {
  const wallMs = day * DAY_MS + minuteOfDay * MINUTE_MS;
  const offsetBeforeMs = utcOffsetMs(wallMs - DAY_MS, timeZone);
  const offsetAfterMs = utcOffsetMs(wallMs + DAY_MS, timeZone);
  const fits = (offsetMs: number) => utcOffsetMs(wallMs - offsetMs, timeZone) === offsetMs;
  return wallMs - (!fits(offsetBeforeMs) && fits(offsetAfterMs) ? offsetAfterMs : offsetBeforeMs);
}

export function startOfLocalDay(timeMs: number, timeZone: string, plusDays = 0): number {
  return atLocalTime(localTime(timeMs, timeZone).day + plusDays, 0, timeZone);
}

/** "2026-12-25" */
export function localDate(timeMs: number, timeZone: string): string {
  return new Date(timeMs + utcOffsetMs(timeMs, timeZone)).toISOString().slice(0, 10);
}

/** "07:05" */
export function localClock(timeMs: number, timeZone: string): string {
  return new Date(timeMs + utcOffsetMs(timeMs, timeZone)).toISOString().slice(11, 16);
}

/** 425 gives "07:05", and 1440 gives "24:00". */
export function clockOfMinute(minuteOfDay: number): string {
  return [Math.floor(minuteOfDay / 60), minuteOfDay % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** "2026-12-25 07:05" */
export function localStamp(timeMs: number, timeZone: string): string {
  return `${localDate(timeMs, timeZone)} ${localClock(timeMs, timeZone)}`;
}

export function isTimeZone(name: string): boolean {
  try {
    lookUpOffsetMs(0, name);
    return true;
  } catch {
    return false;
  }
}
