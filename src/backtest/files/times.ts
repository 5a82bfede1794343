import { atLocalTime, utcOffsetMs } from "../../core/local-time.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/time.ts";
import { quoted } from "../../runtime/owner-error.ts";
import type { Row } from "./table.ts";
import { rowError } from "./text.ts";

/** What a clock showed, as if that were UTC, and its offset where the cell gives one. */
interface Stamp {
  wallMs: number;
  offsetMs: number | null;
}

const STAMP = new RegExp(
  [
    /^(\d{1,4}|[a-z]{3,9})[-./ ] ?(\d{1,2}|[a-z]{3,9})(?:[-./ ]|, )(\d{1,4})/,
    /(?:(?:t|,? +)(\d{1,2})[:.](\d{2})(?::(\d{2})(?:[.,]0+)?)? ?([ap]m)?)?/,
    / ?(z|utc|gmt)? ?(?:([+-])(\d{2}):?(\d{2})?)?$/,
  ]
    .map(({ source }) => source)
    .join(""),
);
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** Spreadsheets count days from 1899-12-30. */
const SPREADSHEET_DAY_OF_1970 = 25_569;

function partsOf(cell: string): (string | undefined)[] {
  return STAMP.exec(cell.toLowerCase().replace(/\s/g, " "))?.slice(1) ?? [];
}

function readCount(cell: string): Stamp | null {
  if (/^\d{10}(\d{3})?$/.test(cell)) return { wallMs: Number(cell.padEnd(13, "0")), offsetMs: 0 };
  if (!/^\d{5}([.,]\d+)?$/.test(cell)) return null;
  const wallMs = (Number(cell.replace(",", ".")) - SPREADSHEET_DAY_OF_1970) * DAY_MS;
  return { wallMs: Math.round(wallMs / MINUTE_MS) * MINUTE_MS, offsetMs: null };
}

function readDateMs(first: string, second: string, third: string, monthFirst: boolean): number | null {
  const named = (text: string) => /[a-z]/.test(text);
  const yearFirst = /^\d{4}$/.test(first);
  const swapped = named(first) || (monthFirst && !named(second));
  const [year, month, day] = yearFirst
    ? [first, second, third]
    : swapped
      ? [third, first, second]
      : [third, second, first];
  const monthIndex = named(month) ? MONTHS.indexOf(month.slice(0, 3)) : Number(month) - 1;
  const date = new Date(Date.UTC(Number(year.length === 2 ? `20${year}` : year), monthIndex, Number(day)));
  const real = date.getUTCMonth() === monthIndex && date.getUTCDate() === Number(day);
  return real && date.getTime() >= 0 ? date.getTime() : null;
}

function readStamp(cell: string, monthFirst: boolean): Stamp | null {
  const [first, second, third, hour = "0", minute = "0", seconds = "0", half, utc, sign, hours, minutes = "0"] =
    partsOf(cell);
  if (!first || !second || !third) return readCount(cell);
  const dateMs = readDateMs(first, second, third, monthFirst);
  const hourOfDay = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  if (dateMs === null || Number(hour) > (half ? 12 : 24) || Number(minute) > 59) return null;
  const wallMs = dateMs + hourOfDay * HOUR_MS + Number(minute) * MINUTE_MS + Number(seconds) * SECOND_MS;
  if (!sign) return { wallMs, offsetMs: utc ? 0 : null };
  return { wallMs, offsetMs: Number(`${sign}1`) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS) };
}

/** A history is longer than twelve days, so some date in it shows which of its figures is the day. */
function isMonthFirst(rows: readonly Row[]): boolean {
  const telling = rows
    .map(({ cells }) => partsOf(cells.start))
    .find(([first = "", second]) => first.length <= 2 && Math.max(Number(first), Number(second)) > 12);
  return Number(telling?.[1]) > 12;
}

/** When the clocks go back, the second of two equal times is the later one. */
function instantOf(wallMs: number, again: boolean, timeZone: string): number | null {
  const firstMs = atLocalTime(0, wallMs / MINUTE_MS, timeZone);
  const laterMs = wallMs - utcOffsetMs(wallMs + DAY_MS, timeZone);
  const shows = (timeMs: number) => timeMs + utcOffsetMs(timeMs, timeZone) === wallMs;
  if (again && shows(laterMs)) return laterMs;
  return shows(firstMs) ? firstMs : null;
}

/** The rows with their instants, oldest first. A time with no offset is local to `timeZone`. */
export function inTimeOrder(rows: readonly Row[], timeZone: string): (Row & { startMs: number })[] {
  const monthFirst = isMonthFirst(rows);
  const stamped = rows.map((row) => {
    const stamp = readStamp(row.cells.start, monthFirst);
    if (stamp) return { row, ...stamp };
    const cause = `start is ${quoted(row.cells.start)}, which is not a date and time`;
    throw rowError(row.row, cause, 'Write it as "2026-03-01 18:00" or "2026-03-01T17:00:00Z".');
  });
  if ((stamped[0]?.wallMs ?? 0) > (stamped.at(-1)?.wallMs ?? 0)) stamped.reverse();
  const seen = new Set<number>();
  const timed = stamped.map(({ row, wallMs, offsetMs }) => {
    const startMs = offsetMs === null ? instantOf(wallMs, seen.has(wallMs), timeZone) : wallMs - offsetMs;
    seen.add(wallMs);
    if (startMs !== null) return { ...row, startMs };
    const cause = `${quoted(row.cells.start)} does not exist in ${timeZone}, where the clocks went forward`;
    throw rowError(row.row, cause, 'Check time_zone. If the times are UTC, end each with "Z".');
  });
  return timed.sort((one, other) => one.startMs - other.startMs);
}
