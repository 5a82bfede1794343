import * as z from "zod";
import { sum } from "../../core/numbers.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, slotStart } from "../../core/time.ts";
import { Refusal } from "./refusal.ts";

const PERIODS = {
  "5minute": { lengthMs: 5 * MINUTE_MS, keptMs: 10 * DAY_MS },
  hour: { lengthMs: HOUR_MS, keptMs: 70 * DAY_MS },
};

const UNIT_SIZES: Readonly<Record<string, number>> = { Wh: 1, kWh: 1e3, MWh: 1e6, W: 1, kW: 1e3 };
const SUM_COLUMNS = ["change", "last_reset", "state", "sum"] as const;
const COLUMNS = [...SUM_COLUMNS, "max", "mean", "min"] as const;

type Period = keyof typeof PERIODS;
type Row = { start: number; end: number } & Partial<Record<(typeof COLUMNS)[number], number | null>>;

/** What the recorder keeps of one sensor. */
export interface Statistic {
  kind: "sum" | "mean";
  unit: string;
  unitClass: string | null;
  /** An increase of a sum, or a value to be averaged, during a time that lies within one row. */
  add(during: { startMs: number; durationMs: number }, value: number): void;
  total(): number;
  /** One value for each period from `firstMs` on. `before` is what has been purged of a sum. */
  table(period: Period): { before: number; firstMs: number; lengthMs: number; values: readonly number[] };
}

function createTable({ lengthMs, keptMs }: (typeof PERIODS)[Period]) {
  const table = { before: 0, firstMs: 0, values: Array.of<number>(), lengthMs, add };

  function add(timeMs: number, value: number): void {
    const { values } = table;
    const startMs = slotStart(timeMs, lengthMs);
    const ahead = (startMs - table.firstMs) / lengthMs - (values.length - 1);
    // The clock was set back: the rows from here on are lived again.
    if (ahead < 0) table.before += sum(values.splice(Math.max(0, values.length - 1 + ahead)));
    // It leapt further than the house catches up.
    if (ahead > 1) table.before += sum(values.splice(0));
    if (values.length === 0) table.firstMs = startMs;
    values.push(value + (ahead === 0 ? (values.pop() ?? 0) : 0));
    if (values.length * lengthMs >= keptMs + DAY_MS) {
      table.before += sum(values.splice(0, DAY_MS / lengthMs));
      table.firstMs += DAY_MS;
    }
  }

  return table;
}

export function createStatistic(kind: Statistic["kind"], unit: string, unitClass: string | null): Statistic {
  const tables = { "5minute": createTable(PERIODS["5minute"]), hour: createTable(PERIODS.hour) };
  const both = Object.values(tables);
  let total = 0;
  return {
    kind,
    unit,
    unitClass,
    total: () => total,
    table: (period) => tables[period],
    add({ startMs, durationMs }, value) {
      total += value;
      for (const table of both) table.add(startMs, kind === "sum" ? value : (value * durationMs) / table.lengthMs);
    },
  };
}

export const periodRequest = z.strictObject({
  start_time: z.string(),
  end_time: z.string().optional(),
  statistic_ids: z.array(z.string()).min(1),
  period: z.enum(["5minute", "hour"]),
  types: z.array(z.enum(COLUMNS)).default([...COLUMNS]),
  units: z
    .object({ energy: z.enum(["Wh", "kWh", "MWh"]).optional(), power: z.enum(["W", "kW"]).optional() })
    .default({}),
});

type PeriodRequest = z.output<typeof periodRequest>;

function timeOf(text: string, field: string): number {
  const timeMs = Date.parse(text);
  if (Number.isNaN(timeMs)) throw new Refusal(`invalid_${field}`, `Invalid ${field}`);
  return timeMs;
}

function scaleOf({ unit, unitClass }: Statistic, units: PeriodRequest["units"]): number {
  const wanted = unitClass === "energy" || unitClass === "power" ? units[unitClass] : undefined;
  return (UNIT_SIZES[unit] ?? 1) / (UNIT_SIZES[wanted ?? unit] ?? 1);
}

function rowsOf(statistic: Statistic, request: PeriodRequest, wanted: (start: number, end: number) => boolean): Row[] {
  const { before, firstMs, lengthMs, values } = statistic.table(request.period);
  const scale = scaleOf(statistic, request.units);
  const rows: Row[] = [];
  let reading = before * scale;
  for (const [index, stored] of values.entries()) {
    const start = firstMs + index * lengthMs;
    const end = start + lengthMs;
    const value = stored * scale;
    reading += value;
    if (!wanted(start, end)) continue;
    const known: Omit<Row, "start" | "end"> =
      statistic.kind === "sum"
        ? { change: value, sum: reading, state: reading, last_reset: null }
        : { mean: value, min: value, max: value };
    const row: Row = { start, end };
    for (const column of request.types) row[column] = known[column] ?? null;
    rows.push(row);
  }
  return rows;
}

function kindOf(column: (typeof COLUMNS)[number]): Statistic["kind"] {
  return SUM_COLUMNS.some((sumColumn) => sumColumn === column) ? "sum" : "mean";
}

/** Only periods that are over have a row. An id without rows is left out, and so is a column that fits no id. */
export function statisticsDuring(statistics: ReadonlyMap<string, Statistic>, request: PeriodRequest, nowMs: number) {
  const fromMs = timeOf(request.start_time, "start_time");
  const untilMs = request.end_time ? timeOf(request.end_time, "end_time") : Infinity;
  const wanted = (start: number, end: number) => start >= fromMs && start < untilMs && end <= nowMs;
  const kinds = new Set(request.statistic_ids.map((id) => statistics.get(id)?.kind));
  const types = request.types.filter((column) => kinds.has(kindOf(column)));
  const reply: Record<string, Row[]> = {};
  for (const id of request.statistic_ids) {
    const statistic = statistics.get(id);
    const rows = statistic ? rowsOf(statistic, { ...request, types }, wanted) : [];
    if (rows.length > 0) reply[id] = rows;
  }
  return reply;
}

export function metadataOf([id, { kind, unit, unitClass }]: [string, Statistic]) {
  return {
    statistic_id: id,
    display_unit_of_measurement: unit,
    has_sum: kind === "sum",
    mean_type: kind === "mean" ? 1 : 0,
    name: null,
    source: "recorder",
    statistics_unit_of_measurement: unit,
    unit_class: unitClass,
  };
}
