import { atLocalTime, localTime } from "../../../core/local-time.ts";
import { HOUR_MS } from "../../../core/time.ts";
import { numberIn } from "../../sources/payload.ts";
import type { PriceShape } from "./quotes.ts";

const KEY = /^price[_ ](next[_ ]day[_ ])?([01]\d|2[0-3])h([_ ]d)?$/i;

/** PVPC: `price_07h` and `price_next_day_07h`. The hour that comes twice in autumn is `price_02h_d`. */
export const hourKeys: PriceShape = {
  name: "a key for each hour",
  read({ fields, timeZone, writtenAtMs }) {
    const keys = Object.keys(fields).flatMap((key) => (KEY.test(key) ? [KEY.exec(key) ?? []] : []));
    if (keys.length === 0) return null;
    const today = localTime(writtenAtMs, timeZone).day;
    const rows = keys.flatMap(([key = "", nextDay, hour, repeated]) => {
      const minuteOfDay = Number(hour) * 60;
      const startMs = atLocalTime(today + (nextDay ? 1 : 0), minuteOfDay, timeZone) + (repeated ? HOUR_MS : 0);
      const value = numberIn(fields[key]);
      const exists = localTime(startMs, timeZone).minuteOfDay === minuteOfDay;
      return value !== null && exists ? [{ startMs, endMs: startMs + HOUR_MS, value }] : [];
    });
    return { rows, undated: true };
  },
};
