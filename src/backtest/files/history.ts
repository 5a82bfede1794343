import { localStamp } from "../../core/local-time.ts";
import { DAY_MS, MINUTE_MS } from "../../core/time.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import { type ScenarioSlot, WARM_UP_DAYS, warmUpSlots } from "../scenario.ts";
import { numberReader } from "./numbers.ts";
import { COLUMNS, type Column, type Row, readTable } from "./table.ts";
import { rowError } from "./text.ts";
import { inTimeOrder } from "./times.ts";

type TimedRow = Row & { startMs: number };

const SLOT_MINUTES = [15, 30, 60];

/** The commonest step, so that a fault in the first rows is blamed on them and not on all the others. */
function slotLengthMs(rows: readonly TimedRow[]): number {
  const counts = new Map<number, number>();
  for (const [index, { startMs }] of rows.entries()) {
    const stepMs = startMs - (rows[index - 1]?.startMs ?? startMs);
    if (stepMs > 0) counts.set(stepMs, (counts.get(stepMs) ?? 0) + 1);
  }
  const [stepMs] = [...counts].sort((one, other) => other[1] - one[1])[0] ?? [0];
  if (SLOT_MINUTES.includes(stepMs / MINUTE_MS)) return stepMs;
  const cause = stepMs
    ? `The rows are ${stepMs / MINUTE_MS} minutes apart.`
    : "There are no two rows with different times.";
  throw new OwnerError(cause, "Give one row for every 15, 30 or 60 minutes.");
}

function checkContiguous(rows: readonly TimedRow[], slotMs: number, timeZone: string): void {
  for (const [index, { row, startMs }] of rows.entries()) {
    const before = rows[index - 1];
    if (!before || startMs - before.startMs === slotMs) continue;
    if (startMs === before.startMs)
      throw rowError(row, `it has the same time as row ${before.row}`, "Remove one of the two.");
    throw rowError(
      row,
      `it starts ${(startMs - before.startMs) / MINUTE_MS} minutes after row ${before.row}, not ${slotMs / MINUTE_MS}`,
      `Add or mend the row for ${localStamp(before.startMs + slotMs, timeZone)} in ${timeZone}. If the times are UTC, end each with "Z".`,
    );
  }
}

/** The text of HOME.csv. Throws an `OwnerError` that names the row and the cause. */
export function readHistory(text: string, timeZone: string): { slotMs: number; slots: ScenarioSlot[] } {
  const table = readTable(text);
  const rows = inTimeOrder(table.rows, timeZone);
  const numberIn = numberReader(table, COLUMNS.slice(1));
  const needed = (row: Row, column: Column) => {
    const value = numberIn(row, column);
    if (value === null) throw rowError(row.row, `${column} is empty`, "Fill it in; write 0 where there was none.");
    return value;
  };
  const slots = rows.map((row) => ({
    startMs: row.startMs,
    loadWh: needed(row, "load_wh"),
    solarWh: needed(row, "pv_wh"),
    solarForecastWh: numberIn(row, "pv_forecast_wh"),
    importPrice: needed(row, "import_price"),
    exportPrice: needed(row, "export_price"),
  }));
  const slotMs = slotLengthMs(rows);
  checkContiguous(rows, slotMs, timeZone);
  if (slots.length <= warmUpSlots(slotMs)) {
    throw new OwnerError(
      `It covers ${Math.floor((slots.length * slotMs) / DAY_MS)} days, and the first ${WARM_UP_DAYS} are only history for the forecasts.`,
      `Give more than ${WARM_UP_DAYS} days.`,
    );
  }
  return { slotMs, slots };
}
