import { atLocalTime, utcOffsetMs } from "../../core/local-time.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { OwnerError, quoted } from "../../runtime/owner-error.ts";
import { numberIn } from "./payload.ts";

const EARLIEST_MS = Date.UTC(2000, 0);
const LATEST_MS = Date.UTC(2100, 0);
/** Two years of half-hours, which Solcast can send, fit. */
const MAX_ROWS = 50_000;

const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:(Z|UTC)|([+-])(\d\d)(?::?(\d\d))?)?$/i;

/** With an offset, and on a day that every month has. */
const USUAL_FORM = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(?:Z|[+-](?:0\d|1[0-4]):\d\d)$/;

/** "2026-12-25" as days since 1970. `Date.parse` alone would take 30 February. */
export function dayIn(date: string): number | null {
  const midnight = new Date(`${date}T00:00:00Z`);
  const exists = midnight.getUTCDate() === Number(date.slice(8));
  return exists && believable(midnight.getTime()) ? midnight.getTime() / DAY_MS : null;
}

function believable(timeMs: number): boolean {
  return timeMs >= EARLIEST_MS && timeMs < LATEST_MS;
}

function fromText(text: string, timeZone: string, afterMs: number): number | null {
  // Nearly every source writes this one form, and a list may have thousands. The runtime reads it far quicker.
  const quickMs = USUAL_FORM.test(text) ? Date.parse(text) : Number.NaN;
  if (believable(quickMs)) return quickMs;
  const [, date, hour, minute, second = "0", utc, sign, offsetHours, offsetMinutes = "0"] = ISO.exec(text.trim()) ?? [];
  const day = date ? dayIn(date) : null;
  const minuteOfDay = Number(hour) * 60 + Number(minute);
  if (day === null || minuteOfDay > 24 * 60 || Number(minute) > 59 || Number(offsetHours) > 14) return null;
  const secondsMs = Number(second) * SECOND_MS;
  const wallMs = day * DAY_MS + minuteOfDay * MINUTE_MS + secondsMs;
  if (utc) return wallMs;
  if (sign) return wallMs - Number(`${sign}1`) * (Number(offsetHours) * 60 + Number(offsetMinutes)) * MINUTE_MS;
  const firstMs = atLocalTime(day, minuteOfDay, timeZone) + secondsMs;
  const repeatMs = firstMs + HOUR_MS;
  return firstMs <= afterMs && repeatMs + utcOffsetMs(repeatMs, timeZone) === wallMs ? repeatMs : firstMs;
}

/**
 * ISO 8601, or seconds or milliseconds since 1970. Without an offset it is local time, and of a time that the clock
 * shows twice it is the first that comes after `afterMs`.
 */
export function instantIn(value: unknown, timeZone: string, afterMs = 0): number | null {
  const epoch = numberIn(typeof value === "number" && value > LATEST_MS / SECOND_MS ? value / SECOND_MS : value);
  if (epoch !== null) return believable(epoch * SECOND_MS) ? Math.round(epoch * SECOND_MS) : null;
  return typeof value === "string" ? fromText(value, timeZone, afterMs) : null;
}

/** The instants of a list's rows. A few may be unreadable; if all are, the list is refused. */
export function instantsIn(values: readonly unknown[], timeZone: string): (number | null)[] {
  if (values.length > MAX_ROWS) {
    throw new OwnerError(`It has ${values.length} rows, and ${MAX_ROWS} are the most.`, "Leave out the past.");
  }
  let previousMs = 0;
  const instants = values.map((value) => {
    const instantMs = instantIn(value, timeZone, previousMs);
    previousMs = instantMs ?? previousMs;
    return instantMs;
  });
  if (values.length > 0 && instants.every((instantMs) => instantMs === null)) {
    throw new OwnerError(
      `Its time ${quoted(values[0])} is not a date and time of this century.`,
      'Write times as "2026-12-25T07:00:00+01:00".',
    );
  }
  return instants;
}

export function looksLikeTime(text: string): boolean {
  return /^\d{4}-\d\d-\d\d[T ]\d/i.test(text);
}
