import { isMapping } from "../../../core/plain-data.ts";
import { MINUTE_MS } from "../../../core/time.ts";
import { OwnerError } from "../../../runtime/owner-error.ts";
import { listIn, numberIn } from "../../sources/payload.ts";
import type { Point } from "../../sources/rows.ts";
import { instantsIn } from "../../sources/timestamps.ts";
import { type PriceShape, pricedRows } from "./quotes.ts";

const LONGEST_DELTA_MINUTES = 7 * 24 * 60;

/** evcc: a start, the values, and the minutes from each value to the next. */
export const deltas: PriceShape = {
  name: "a start and the minutes between prices",
  read({ fields }) {
    const rates = fields.rates ?? fields;
    if (!isMapping(rates) || !("deltas_in_minutes" in rates)) return null;
    const values = listIn(rates.values) ?? [];
    if (values.length === 0) return { rows: [] };
    const minutes = (listIn(rates.deltas_in_minutes) ?? []).map((delta) => numberIn(delta) ?? 0);
    if (minutes.length < values.length - 1 || minutes.some((delta) => delta < 1 || delta > LONGEST_DELTA_MINUTES)) {
      throw new OwnerError("Its deltas_in_minutes do not say when each value starts.", "Reload its integration.");
    }
    let startMs = instantsIn([rates.start_utc], "UTC")[0] ?? 0;
    const points = values.map((value, index): Point => {
      const endMs = startMs + (minutes[index] ?? minutes.at(-1) ?? 0) * MINUTE_MS;
      const point = { startMs, endMs, value: numberIn(value) };
      startMs = endMs;
      return point;
    });
    return { rows: pricedRows(points) };
  },
};
