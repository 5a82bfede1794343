import { sumOf } from "../../core/numbers.ts";
import type { MeterHistory } from "../../core/readings.ts";
import { emptySeries, type Series, seriesOf } from "../../core/series.ts";
import { HOUR_MS, toWattHours } from "../../core/time.ts";
import type { InverterSetup } from "../detection/inverters.ts";
import type { StoodStill } from "./amounts.ts";
import type { Flows } from "./flows.ts";
import { TYPICAL_CAPACITY_WH } from "./power-checks.ts";
import { type Column, combine, type Table } from "./table.ts";

/** A table's columns. `loadWh` may still be negative. */
export type Balance = Record<keyof MeterHistory, Column>;

/** Meters tick in steps and at different moments, so a small negative load is rounding. A large one is a fault. */
const ROUNDING_WH = 300;

/** Many solar inverters sleep at night, and have no rows then. A night's gap that ends with next to nothing was dark. */
const SLEPT: StoodStill = (gapMs, nextWh) =>
  gapMs >= 4 * HOUR_MS && gapMs <= 20 * HOUR_MS && Math.abs(nextWh) <= toWattHours(50, gapMs);

/** Cars and wallboxes go offline between charges. */
const PARKED: StoodStill = (_gapMs, nextWh) => nextWh === 0;

function pooledLevel(inverters: readonly InverterSetup[], table: Table): Column {
  const sizeOf = ({ capacityWh }: InverterSetup) => capacityWh.value ?? TYPICAL_CAPACITY_WH;
  const totalWh = sumOf(inverters, sizeOf);
  return inverters.reduce<Column>(
    (pooled, each) =>
      combine(pooled, table.level(each.level.value), (sum, percent) => sum + (percent * sizeOf(each)) / totalWh),
    inverters.length > 0 ? table.energy([]) : [],
  );
}

/** Before its meter's first row and after its last, no car is known to have charged. */
function carColumn(table: Table, { car }: Flows): Column {
  return car.reduce<Column>((total, term) => {
    const column = table.energy([term], PARKED);
    const [first, last] = [column.findIndex((wh) => wh !== null), column.findLastIndex((wh) => wh !== null)];
    const padded = column.map((wh, index) => (index < first || index > last ? 0 : wh));
    return combine(total, padded, (sum, wh) => sum + wh);
  }, table.energy([]));
}

export function balanceOf(table: Table, flows: Flows, inverters: readonly InverterSetup[]): Balance {
  const solarWh = table.energy(flows.solar, SLEPT);
  const batteryWh = table.energy(flows.battery);
  const minus = (one: number, other: number) => one - other;
  const supplied = flows.grid.length > 0 ? combine(table.energy(flows.grid), solarWh, (grid, sun) => grid + sun) : [];
  const houseWh = flows.house.length > 0 ? table.energy(flows.house) : combine(supplied, batteryWh, minus);
  return {
    loadWh: combine(houseWh, carColumn(table, flows), minus),
    solarWh: flows.solar.length > 0 ? solarWh : [],
    batteryWh: flows.battery.length > 0 ? batteryWh : [],
    socPercent: pooledLevel(inverters, table),
  };
}

export function isImpossibleLoad(loadWh: number): boolean {
  return loadWh < -ROUNDING_WH;
}

/** The sum of a slot's short periods where all are known; else its share of the hour. */
function onSlots(name: keyof Balance, hours: [Table, Balance], recent: [Table, Balance], slotMs: number): Series {
  const [[{ span: long }, { [name]: hourly }], [{ span: short }, { [name]: fine }]] = [hours, recent];
  const parts = slotMs / short.periodMs;
  const isMean = name === "socPercent";
  const believed = (value: number | null | undefined) =>
    typeof value !== "number" || (name === "loadWh" && isImpossibleLoad(value)) ? null : value;

  function fromRecent(startMs: number): number | null {
    const first = (startMs - short.fromMs) / short.periodMs;
    const known = first < 0 ? [] : fine.slice(first, first + parts).filter((value) => value !== null);
    return known.length < parts ? null : believed(sumOf(known, (value) => value) / (isMean ? parts : 1));
  }

  function fromHour(startMs: number): number | null {
    const value = believed(hourly[Math.floor((startMs - long.fromMs) / HOUR_MS)]);
    return value === null || isMean ? value : (value * slotMs) / HOUR_MS;
  }

  const { values, startMs } = seriesOf(long.fromMs, short.untilMs, slotMs, (slotAtMs) => {
    const value = fromRecent(slotAtMs) ?? fromHour(slotAtMs);
    return value === null || name === "batteryWh" ? value : Math.max(0, value);
  });
  const first = values.findIndex((value) => value !== null);
  if (first < 0) return emptySeries(slotMs);
  const last = values.findLastIndex((value) => value !== null);
  return { startMs: startMs + first * slotMs, slotMs, values: values.slice(first, last + 1) };
}

export function historyOf(hours: [Table, Balance], recent: [Table, Balance], slotMs: number): MeterHistory {
  const series = (name: keyof Balance) => onSlots(name, hours, recent, slotMs);
  return {
    loadWh: series("loadWh"),
    solarWh: series("solarWh"),
    batteryWh: series("batteryWh"),
    socPercent: series("socPercent"),
  };
}
