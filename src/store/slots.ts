import { addTotals, type DayTotals, dayTotalsSchema } from "../core/savings/day-totals.ts";
import type { SlotRecord } from "../core/savings/slot-record.ts";
import type { Database } from "./database.ts";

// Both are counted in rows, so that a clock that jumps cannot empty a table.
export const MAX_SLOTS = 100 * 96;
const MAX_DAYS = 20 * 366;

type Row = Omit<SlotRecord, "controlled"> & { controlled: number };

const COLUMNS: Record<keyof SlotRecord, string> = {
  startMs: "start_at",
  importPrice: "import_price",
  exportPrice: "export_price",
  solarForecastWh: "solar_forecast_wh",
  loadWh: "load_wh",
  solarWh: "solar_wh",
  batteryWh: "battery_wh",
  startSocPercent: "start_soc_percent",
  controlled: "controlled",
  plainSocPercent: "plain_soc_percent",
  advisedSocPercent: "advised_soc_percent",
};

/** The record of each quarter hour, and the savings of each day that were worked out from it. */
export interface SlotStore {
  /** Oldest first. */
  slotsBetween(fromMs: number, untilMs: number): SlotRecord[];
  /** Replaces those slots and adds to those days' totals, in one transaction. */
  save(records: readonly SlotRecord[], earned: readonly DayTotals[]): void;
  /** Oldest first, both ends included. */
  daysBetween(firstDay: number, lastDay: number): DayTotals[];
  firstDay(): number | null;
}

export function createSlotStore(database: Database): SlotStore {
  const list = (item: (key: string, column: string) => string) =>
    Object.entries(COLUMNS).map(([key, column]) => item(key, column));
  const selectSlots = database.prepare<[number, number], Row>(
    `SELECT ${list((key, column) => `${column} AS ${key}`)} FROM slots WHERE start_at >= ? AND start_at < ? ORDER BY start_at`,
  );
  const replaceSlot = database.prepare<Row>(
    `REPLACE INTO slots (${Object.values(COLUMNS)}) VALUES (${list((key) => `@${key}`)})`,
  );
  const selectDays = database
    .prepare<[number, number], string>("SELECT json FROM savings_days WHERE day BETWEEN ? AND ? ORDER BY day")
    .pluck();
  const replaceDay = database.prepare<[number, string]>("REPLACE INTO savings_days VALUES (?, ?)");
  const firstDay = database.prepare<[], number | null>("SELECT min(day) FROM savings_days").pluck();
  const trimmer = (table: string, key: string, keep: number) =>
    database.prepare(
      `DELETE FROM ${table} WHERE ${key} <= (SELECT ${key} FROM ${table} ORDER BY ${key} DESC LIMIT 1 OFFSET ${keep})`,
    );
  const trimmers = [trimmer("slots", "start_at", MAX_SLOTS), trimmer("savings_days", "day", MAX_DAYS)];

  const daysBetween = (first: number, last: number) =>
    selectDays.all(first, last).map((json) => dayTotalsSchema.parse(JSON.parse(json)));

  return {
    slotsBetween: (fromMs, untilMs) =>
      selectSlots.all(fromMs, untilMs).map((row) => ({ ...row, controlled: row.controlled === 1 })),
    save: database.transaction((records: readonly SlotRecord[], earned: readonly DayTotals[]) => {
      for (const record of records) replaceSlot.run({ ...record, controlled: Number(record.controlled) });
      for (const totals of earned) {
        replaceDay.run(totals.day, JSON.stringify(daysBetween(totals.day, totals.day).reduce(addTotals, totals)));
      }
      for (const trim of trimmers) trim.run();
    }),
    daysBetween,
    firstDay: () => firstDay.get() ?? null,
  };
}
