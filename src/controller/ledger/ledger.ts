import { HISTORY_DAYS } from "../../core/forecast/build.ts";
import type { ForecastInputs } from "../../core/forecast/types.ts";
import { startOfLocalDay } from "../../core/local-time.ts";
import type { Readings } from "../../core/readings.ts";
import type { DayTotals } from "../../core/savings/day-totals.ts";
import { liveSocPercent, updater } from "../../core/savings/recording.ts";
import { RECORD_MS, type SlotRecord, slotRecord } from "../../core/savings/slot-record.ts";
import { type Series, seriesOf, valueAt } from "../../core/series.ts";
import { DAY_MS, HORIZON_MS, MINUTE_MS, slotStart } from "../../core/time.ts";
import type { Log } from "../../runtime/log.ts";
import type { SlotStore } from "../../store/slots.ts";

/** A month to replay, and before it the weeks that the forecasts learn from. */
const MEMORY_MS = (31 + HISTORY_DAYS) * DAY_MS;
/** A level read later in a slot than this is no longer the level at its start. */
const AT_START_MS = 4 * MINUTE_MS;

type Quantity = "importPrice" | "exportPrice" | "solarForecastWh" | "loadWh" | "solarWh";
type Settings = Pick<ForecastInputs, "slotMs" | "feedInLimitW" | "defaultDailyLoadWh">;

/** This home's own record: what Home Assistant forgets (prices, forecasts) beside what it measured. */
export interface Ledger {
  /** For every cycle. Writes once a quarter hour, and a failing disk does not make it throw. */
  record(cycle: { readings: Readings; nowMs: number; applied: boolean }): void;
  forecastInputs(readings: Readings, nowMs: number, settings: Settings): ForecastInputs;
  /** Every quarter hour from two months ago to the end of the horizon, as of the last `record`. */
  records(): readonly SlotRecord[];
  /** Amends slots together with what they earned, so that none is counted twice. */
  book(amendments: readonly (Partial<SlotRecord> & { startMs: number })[], earned: readonly DayTotals[]): void;
}

const RECORD_KEYS = Object.keys(slotRecord(0)) as (keyof SlotRecord)[];

function sameRecord(one: SlotRecord, other: SlotRecord): boolean {
  return RECORD_KEYS.every((key) => one[key] === other[key]);
}

export function createLedger({ store, log }: { store: SlotStore; log: Log }): Ledger {
  let window: SlotRecord[] = [];
  let writtenInMs: number | null = null;
  let seen: unknown[] = [];
  let failing = false;
  const unsaved = new Set<number>();

  const indexOf = (timeMs: number) => Math.floor((timeMs - (window[0]?.startMs ?? 0)) / RECORD_MS);

  function moveWindow(nowMs: number): void {
    const fromMs = slotStart(nowMs - MEMORY_MS, RECORD_MS);
    if (window[0]?.startMs === fromMs) return;
    const length = (MEMORY_MS + HORIZON_MS) / RECORD_MS + 1;
    const movedOn = window[indexOf(fromMs)] ? window.slice(indexOf(fromMs)) : [];
    const restMs = fromMs + movedOn.length * RECORD_MS;
    const stored = new Map(store.slotsBetween(restMs, fromMs + length * RECORD_MS).map((row) => [row.startMs, row]));
    window = movedOn;
    for (let startMs = restMs; window.length < length; startMs += RECORD_MS) {
      window.push(slotRecord(startMs, stored.get(startMs)));
    }
  }

  function keep(record: SlotRecord): void {
    const index = indexOf(record.startMs);
    const kept = window[index];
    if (!kept || sameRecord(kept, record)) return;
    window[index] = slotRecord(record.startMs, record);
    unsaved.add(record.startMs);
  }

  function takeIn(readings: Readings, nowMs: number): void {
    const { prices, solar, history, locale } = readings;
    const series = [...Object.values(prices), solar.forecastWh, ...Object.values(history)];
    const sources = [slotStart(nowMs, RECORD_MS), ...series];
    if (sources.every((source, index) => source === seen[index])) return;
    seen = sources;
    const update = updater(readings, nowMs, startOfLocalDay(nowMs, locale.timeZone, 1));
    const fromMs = Math.min(...series.map(({ startMs, values }) => (values.length > 0 ? startMs : Infinity)));
    for (const record of window) {
      const inSavings = record.plainSocPercent !== null;
      if (record.startMs >= fromMs && !inSavings) keep(update(record));
    }
  }

  function save(): void {
    try {
      const records = [...unsaved].flatMap((startMs) => window[indexOf(startMs)] ?? []);
      if (records.length > 0) store.save(records, []);
      unsaved.clear();
      failing = false;
    } catch (error) {
      for (const startMs of unsaved) if (!window[indexOf(startMs)]) unsaved.delete(startMs);
      if (!failing)
        log.error({ err: error }, "The record of prices and forecasts cannot be written. Planning goes on.");
      failing = true;
    }
  }

  /** One quantity of the record by slot: `null` unless all its quarter hours are known. */
  function recorded(quantity: Quantity, slotMs: number): (startMs: number) => number | null {
    const quarters = slotMs / RECORD_MS;
    const divisor = quantity.endsWith("Price") ? quarters : 1;
    const firstMs = window[0]?.startMs ?? 0;
    return (startMs) => {
      const first = Math.floor((startMs - firstMs) / RECORD_MS);
      let total = 0;
      for (let index = first; index < first + quarters; index++) {
        const value = window[index]?.[quantity] ?? null;
        if (value === null) return null;
        total += value;
      }
      return total / divisor;
    };
  }

  return {
    record({ readings, nowMs, applied }) {
      if (!readings.settled) return;
      moveWindow(nowMs);
      const presentMs = slotStart(nowMs, RECORD_MS);
      takeIn(readings, nowMs);
      const present = window[indexOf(nowMs)] ?? slotRecord(presentMs);
      const levelNow = writtenInMs !== presentMs && nowMs - presentMs < AT_START_MS ? liveSocPercent(readings) : null;
      keep({
        ...present,
        startSocPercent: levelNow ?? present.startSocPercent,
        controlled: present.controlled || applied,
      });
      if (writtenInMs !== presentMs) save();
      writtenInMs = presentMs;
    },

    forecastInputs({ prices, solar, history, locale }, nowMs, settings) {
      moveWindow(nowMs);
      const { slotMs } = settings;
      const todayMs = startOfLocalDay(nowMs, locale.timeZone);
      const fromMs = startOfLocalDay(nowMs, locale.timeZone, -HISTORY_DAYS - 1);
      // The record speaks for earlier days. Today must agree with what the source now says of the coming hours.
      function join(quantity: Quantity, source: Series, untilMs: number): Series {
        const kept = recorded(quantity, slotMs);
        const at = (startMs: number) => {
          if (startMs + slotMs > nowMs) return valueAt(source, startMs);
          return startMs < todayMs
            ? (kept(startMs) ?? valueAt(source, startMs))
            : (valueAt(source, startMs) ?? kept(startMs));
        };
        return seriesOf(fromMs, untilMs, slotMs, at);
      }
      const endMs = nowMs + HORIZON_MS + slotMs;
      return {
        ...settings,
        nowMs,
        horizonMs: HORIZON_MS,
        timeZone: locale.timeZone,
        importPrice: join("importPrice", prices.importPrice, endMs),
        exportPrice: join("exportPrice", prices.exportPrice, endMs),
        solarForecastWh: join("solarForecastWh", solar.forecastWh, endMs),
        solarLowWh: solar.lowWh,
        solarHighWh: solar.highWh,
        loadWh: join("loadWh", history.loadWh, nowMs),
        solarWh: join("solarWh", history.solarWh, nowMs),
      };
    },

    records: () => [...window],

    book(amendments, earned) {
      const records = amendments.map((change) => ({
        ...(window[indexOf(change.startMs)] ?? slotRecord(change.startMs)),
        ...change,
      }));
      store.save(records, earned);
      for (const record of records) {
        keep(record);
        unsaved.delete(record.startMs);
      }
    },
  };
}
