import { localDate, startOfLocalDay } from "../../../core/local-time.ts";
import { isMapping } from "../../../core/plain-data.ts";
import type { Interval } from "../../../core/series.ts";
import { HOUR_MS, MINUTE_MS } from "../../../core/time.ts";
import { OwnerError } from "../../../runtime/owner-error.ts";
import { type Fields, keyAmong, listIn, numberIn, type Payload } from "../../sources/payload.ts";
import type { PriceShape } from "./quotes.ts";

const STEPS_MS = [5, 15, 30, 60].map((minutes) => minutes * MINUTE_MS);

/** The states table of the developer tools shows a list of numbers as "0.1, 0.2". */
function pricesIn(fields: Fields, day: string): (number | null)[] {
  const key = keyAmong(fields, [day, `prices_${day}`, `${day}_prices`])?.key;
  const value = key && fields[key];
  const items = listIn(value) ?? (typeof value === "string" ? value.split(/,\s+/) : []);
  const prices = items.some(isMapping) ? [] : items.map(numberIn);
  return prices.some((price) => price !== null) ? prices : [];
}

/** `null` if that many prices do not divide that day. */
function spread(prices: readonly (number | null)[], plusDays: number, payload: Payload): Interval[] | null {
  const dayMs = startOfLocalDay(payload.writtenAtMs, payload.timeZone, plusDays);
  const stepMs = (startOfLocalDay(dayMs, payload.timeZone, 1) - dayMs) / prices.length;
  if (!STEPS_MS.includes(stepMs)) return null;
  return prices.flatMap((value, index) => {
    const startMs = dayMs + index * stepMs;
    return value === null ? [] : [{ startMs, endMs: startMs + stepMs, value }];
  });
}

function misfit(count: number, { writtenAtMs, timeZone }: Payload): OwnerError {
  const hours = (startOfLocalDay(writtenAtMs, timeZone, 1) - startOfLocalDay(writtenAtMs, timeZone)) / HOUR_MS;
  return new OwnerError(
    `Its ${count} prices have no timestamps, and do not fit the ${hours} hours of ${localDate(writtenAtMs, timeZone)}.`,
    "Use a sensor that gives a time with each price.",
  );
}

/** Bare numbers in `today` and `tomorrow`. Each list spans its local day, which may have 23 or 25 hours. */
export const dayLists: PriceShape = {
  name: "a list of numbers for each day",
  read(payload) {
    const today = pricesIn(payload.fields, "today");
    if (today.length < 2) return null;
    const rows = spread(today, 0, payload);
    if (!rows) throw misfit(today.length, payload);
    const tomorrow = payload.fields.tomorrow_valid === false ? [] : pricesIn(payload.fields, "tomorrow");
    return { rows: [...rows, ...(spread(tomorrow, 1, payload) ?? [])], undated: true };
  },
};
