import { tableIn } from "../../sources/rows.ts";
import { type PriceShape, pricedRows } from "./quotes.ts";

/** Amber's price sensor: its attributes are one row, the one that its forecast leaves out. */
export const runningInterval: PriceShape = {
  name: "the running interval",
  read({ fields, timeZone }) {
    const table = "end_time" in fields ? tableIn([fields], ["per_kwh"], timeZone) : null;
    return table && { rows: pricedRows(table.column(["per_kwh"])), perKwh: true };
  },
};
