import { sumOf } from "../../../core/numbers.ts";
import type { Interval } from "../../../core/series.ts";
import { MINUTE_MS, toWattHours } from "../../../core/time.ts";
import { OwnerError, quoted } from "../../../runtime/owner-error.ts";
import { listed } from "../../sources/health.ts";
import { listIn, type Payload } from "../../sources/payload.ts";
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

interface List {
  name: string;
  rows: Interval[];
  low: Interval[];
  high: Interval[];
  skipped: number;
}

function listOf(name: string, { fields, timeZone }: Payload): List | null {
  const table = tableIn(fields[name], [...TO_WH.keys()], timeZone);
  const toWh = table && TO_WH.get(table.valueName);
  if (!table || !toWh) return null;
  const stepMs = stepOf(table.column([table.valueName]), (name === "detailedHourly" ? 60 : 30) * MINUTE_MS);
  const layer = (...names: string[]) =>
    periodsFromStarts(table.column(names), stepMs).map((row) => ({
      ...row,
      value: toWh(row.value, row.endMs - row.startMs),
    }));
  const rows = layer(table.valueName);
  const [low, high] = [layer("pv_estimate10", "p10"), layer("pv_estimate90", "p90")];
  return { name, rows, low, high, skipped: table.length - rows.length };
}

/** Lists under a template's own names are its days. If their times meet, they may be roofs or rivals. */
function joined(lists: readonly List[]) {
  const starts = lists.flatMap(({ rows }) => [...new Set(rows.map((row) => row.startMs))]);
  if (new Set(starts).size < starts.length) {
    throw new OwnerError(
      `Its lists ${listed(lists.map(({ name }) => quoted(name)))} forecast the same times.`,
      "Use a sensor for each roof, or one with their sum.",
    );
  }
  const layer = (name: "rows" | "low" | "high") => lists.flatMap((list) => list[name]);
  return { rows: layer("rows"), low: layer("low"), high: layer("high"), skipped: sumOf(lists, (list) => list.skipped) };
}

/** Rows with a start and an estimate, and often its p10 and p90. */
export const estimateRows: SolarShape = {
  name: "estimates with timestamps",
  read(payload) {
    for (const names of [...LIST_NAMES.map((name) => [name]), Object.keys(payload.fields)]) {
      const lists = names.flatMap((name) => listOf(name, payload) ?? []);
      if (lists.length > 0) return joined(lists);
    }
    return listIn(payload.fields.detailedForecast)?.length === 0 ? { rows: [] } : null;
  },
};
