import { MINUTE_MS, toWattHours } from "../../../core/time.ts";
import { listIn } from "../../sources/payload.ts";
import { tableIn } from "../../sources/rows.ts";
import { periodsFromStarts, type SolarShape, stepOf } from "./periods.ts";

const meanPower = (wattsPerUnit: number) => (value: number, lengthMs: number) =>
  toWattHours(value * wattsPerUnit, lengthMs);

/** Solcast's estimates are mean kW, although its entities say kWh. */
const TO_WH = new Map<string, (value: number, lengthMs: number) => number>([
  ["pv_estimate", meanPower(1000)],
  ["watts", meanPower(1)],
  ["pv_w", meanPower(1)],
  ["pv_wh", (value) => value],
]);

/** The whole site before its single roofs, and half-hours before hours. */
const LIST_NAMES = ["detailedForecast", "detailedHourly", "data", "forecast", "forecasts"];

/** Rows with a start and an estimate, and often its p10 and p90. */
export const estimateRows: SolarShape = {
  name: "estimates with timestamps",
  read({ fields, timeZone }) {
    for (const name of new Set([...LIST_NAMES, ...Object.keys(fields)])) {
      const table = tableIn(fields[name], [...TO_WH.keys()], timeZone);
      const toWh = table && TO_WH.get(table.valueName);
      if (!table || !toWh) continue;
      const stepMs = stepOf(table.column([table.valueName]), (name === "detailedHourly" ? 60 : 30) * MINUTE_MS);
      const layer = (...names: string[]) =>
        periodsFromStarts(table.column(names), stepMs).map((row) => ({
          ...row,
          value: toWh(row.value, row.endMs - row.startMs),
        }));
      const rows = layer(table.valueName);
      const [low, high] = [layer("pv_estimate10", "p10"), layer("pv_estimate90", "p90")];
      return { rows, low, high, skipped: table.length - rows.length };
    }
    return listIn(fields.detailedForecast)?.length === 0 ? { rows: [] } : null;
  },
};
