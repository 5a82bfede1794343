import { Temporal } from "temporal-polyfill";
import * as z from "zod";
import { atLocalTime, localStamp, localTime } from "../core/local-time.ts";
import { type Call, type Refusal, refuse } from "./operation.ts";

const CLOCK_TIME = /^(?:(yesterday|today|tomorrow) +)?(\d{1,2})(?::(\d{2}))?(?::00)? *(am|pm)?$/;
const DAYS_AHEAD: Record<string, number> = { yesterday: -1, today: 0, tomorrow: 1 };
const EPOCH_MS = /^\d{12,13}$/;
const HAS_OFFSET = /[t ]\d.*(z|[+-]\d{2}:?\d{2})$/;

/** An argument for `readTime`. */
export function timeInput(meaning: string) {
  // Results give times as numbers, and a caller may hand one straight back.
  return z
    .preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().max(40))
    .describe(`${meaning}: local "18:00", "tomorrow 7:00", "2026-03-01 18:00", or epoch ms.`);
}

function readClockTime(text: string, nearest: "past" | "future", { nowMs, locale }: Call): number | null {
  const [, dayWord, hourText, minuteText, half] = CLOCK_TIME.exec(text) ?? [];
  if (hourText === undefined || (minuteText === undefined && half === undefined)) return null;
  const hour = half ? (Number(hourText) % 12) + (half === "pm" ? 12 : 0) : Number(hourText);
  const minute = Number(minuteText ?? 0);
  if (minute > 59 || hour * 60 + minute > 24 * 60 || (half && Number(hourText) > 12)) return null;
  const onDay = (daysAhead: number) =>
    atLocalTime(localTime(nowMs, locale.timeZone).day + daysAhead, hour * 60 + minute, locale.timeZone);
  if (dayWord) return onDay(DAYS_AHEAD[dayWord] ?? 0);
  if (nearest === "future") return onDay(onDay(0) > nowMs ? 0 : 1);
  return onDay(onDay(0) <= nowMs ? 0 : -1);
}

function readDateTime(text: string, timeZone: string): number | null {
  if (!/^\d{4}-/.test(text)) return null;
  const padded = text.replace(/(?<=[t ])(?=\d:)/, "0");
  try {
    const time = HAS_OFFSET.test(padded)
      ? Temporal.Instant.from(padded)
      : Temporal.PlainDateTime.from(padded).toZonedDateTime(timeZone);
    return time.epochMilliseconds;
  } catch {
    return null;
  }
}

/** A time as a person says it. A bare clock time is its `nearest` occurrence in the past or the future. */
export function readTime(name: string, given: string, nearest: "past" | "future", call: Call): number | Refusal {
  const text = given.trim().toLowerCase();
  const timeMs = EPOCH_MS.test(text)
    ? Number(text)
    : (readClockTime(text, nearest, call) ?? readDateTime(text, call.locale.timeZone));
  return (
    timeMs ??
    refuse(
      "validation.input",
      `${name} is not a time that can be read. Give "18:00", "tomorrow 7:00", "2026-03-01 18:00" or epoch milliseconds.`,
    )
  );
}

/** The local clock string that stands beside a time in a result. */
export function stamp(timeMs: number, call: Call): string;
export function stamp(timeMs: number | null, call: Call): string | null;
export function stamp(timeMs: number | null, call: Call): string | null {
  return timeMs === null ? null : localStamp(timeMs, call.locale.timeZone);
}
